"""Runs a Verilog testbench in Icarus."""

from project import RTL_DIRECTORIES, run


def simulate(testbench, directory, *flags, cwd=None, **parameters):
    """Compiles `testbench` into `directory`, runs it, and returns its output.

    The top module is named as the file. Other modules are found by name in rtl/ and beside the
    testbench. It must print PASS when it completes, and a line with FAIL for each failed check.
    """
    program = directory / f"{testbench.stem}.vvp"
    search_flags = [
        f"-{kind}{path}" for path in (*RTL_DIRECTORIES, testbench.parent) for kind in "yI"
    ]
    parameter_flags = [f"-P{testbench.stem}.{name}={value}" for name, value in parameters.items()]
    options = *search_flags, *parameter_flags, *flags
    run("iverilog", "-g2005", "-s", testbench.stem, "-o", program, *options, testbench)
    output = run("vvp", "-n", program, cwd=cwd or directory).stdout
    assert "PASS" in output.splitlines(), output[-4000:]
    assert "FAIL" not in output and "ERROR" not in output, output[-4000:]
    return output
