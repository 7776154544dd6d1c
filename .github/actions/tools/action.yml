name: Tools
description: Installs the Rust that RUSTUP_TOOLCHAIN names, Node and Python

runs:
  using: composite
  steps:
    - shell: bash
      run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rustfmt,clippy --no-self-update
    - uses: actions/setup-node@v7
      with:
        node-version: 24
        package-manager-cache: false
    - uses: actions/setup-python@v7
      with:
        python-version: "3.13"
