<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="sgs" tests="{{ tests }}" failures="{{ failures }}" errors="0">
{%- for suite in suites %}
  <testsuite name="{{ suite.file }}" tests="{{ suite.cases|length }}" failures="{{ suite.failures }}" errors="0">
  {%- for case in suite.cases %}
    <testcase name="{{ case.name }}" classname="{{ suite.file }}" file="{{ suite.file }}" line="{{ case.line }}"
    {%- if case.failure %}>
      <failure type="{{ case.failure.code }}" message="{{ case.failure.message }}">{{ case.failure.details }}</failure>
    </testcase>
    {%- else %}/>{% endif %}
  {%- endfor %}
  </testsuite>
{%- endfor %}
</testsuites>
