import os

import lit.formats

config, lit_config = globals()["config"], globals()["lit_config"]

config.name = "assay"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".rules", ".mlir", ".test"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = lit_config.params["output"]
config.environment["ASSAY_CACHE"] = ""
config.environment["ASSAY_TIMES"] = "0"
config.substitutions += [
    # `%exits 1 COMMAND` succeeds only if the command exits with 1.
    ("%exits", """bash -c '"${@:2}"; test $? = "$1"' -"""),
    ("%assay", os.path.abspath(os.environ["ASSAY"])),
    ("%inputs", os.path.join(config.test_source_root, "..", "inputs")),
    # The checks see what MLIR itself makes of the output.
    ("%reread", "mlir-opt-22 --allow-unregistered-dialect --split-input-file"),
    ("%check", "FileCheck-22"),
    ("%parts", "split-file-22 --no-leading-lines"),
]
# A test of `check` is written as a diff: a line that starts with - is the source's alone, and one with + the target's.
config.substitutions.insert(0, ("%sides", "sed 's/^-/ /; s/^+.*//' %s > %t.before && "
                                          "sed 's/^+/ /; s/^-.*//' %s > %t.after"))
