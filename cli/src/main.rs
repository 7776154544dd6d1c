fn main() -> std::process::ExitCode {
    sgs::main()
}
