#!/usr/bin/env python3
"""Writes the manual page and the shells' completions from what `assay --help` and each command's `--help` print.

Usage: manual.py ASSAY TEMPLATE FOLDER
"""

import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

OPTION = re.compile(r"^  (?:(-\w), )?(--[\w-]+)(?:=(\S+))? +(.+)$", re.M)


@dataclass
class Option:
    short: str
    long: str
    value: str  # the name of its value, or empty
    summary: str

    @property
    def names(self) -> list[str]:
        return [name for name in (self.short, self.long) if name]

    @property
    def choices(self) -> list[str]:
        """A summary that starts like "a (the default), b or c: ..." lists the values."""
        words = re.split(r",? or |, ", re.sub(r" \(.*?\)", "", self.summary).split(":")[0])
        return words if all(re.fullmatch(r"[a-z0-9-]+", word) for word in words) else []

    @property
    def kind(self) -> str:
        return {"FILE": "file", "PATH": "file", "DIR": "folder", "PROGRAM": "program"}.get(self.value, "other")


@dataclass
class Command:
    name: str
    gist: str
    parameters: str
    summary: str
    example: str
    options: list[Option]


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def read_command(assay: str, name: str, gist: str) -> Command:
    text = output_of(assay, name, "--help")
    usage, summary = text.split("\n\n")[:2]
    if "\nExample:\n" not in text:
        sys.exit(f"error: 'assay {name} --help' has no example")
    options = [Option(*groups) for groups in OPTION.findall(text)]
    return Command(name, gist, usage.partition("] ")[2], summary, text.split("\nExample:\n")[1].strip(), options)


def read_commands(assay: str) -> list[Command]:
    listing = output_of(assay, "--help").split("Commands:\n")[1].split("\n\n")[0]
    return [read_command(assay, *line.split(maxsplit=1)) for line in listing.splitlines()]


def roff(text: str) -> str:
    escaped = text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq").replace("~", "\\(ti")
    return "\n".join("\\&" + line for line in escaped.splitlines())


def roff_option(option: Option) -> str:
    names = ", ".join(f"\\fB{roff(name)}\\fR" for name in option.names)
    value = f" \\fI{roff(option.value)}\\fR" if option.value else ""
    return f".TP\n{names}{value}\n{roff(option.summary)}\n"


def manual_page(template: str, version: str, commands: list[Command]) -> str:
    """An option that most commands have is described once."""
    everything = [option for command in commands for option in command.options]
    common = [option for i, option in enumerate(everything)
              if everything.count(option) > len(commands) // 2 and everything.index(option) == i]
    synopsis = sections = ""
    for command in commands:
        for form in command.parameters.split(" | "):
            synopsis += f"\\fBassay {command.name}\\fR [\\fIOPTION\\fR...] {roff(form)}\n.br\n"
        lacks = ", ".join(f"\\fB{roff(option.long)}\\fR" for option in common if option not in command.options)
        sections += f".SS assay {command.name}\n{roff(command.summary)}\n"
        sections += f"It does not take {lacks}.\n" if lacks else ""
        sections += "".join(roff_option(option) for option in command.options if option not in common)
        sections += f".PP\nExample:\n.IP\n.EX\n{roff(command.example)}\n.EE\n"
    parts = {"VERSION": version, "SYNOPSIS": synopsis, "COMMANDS": sections,
             "OPTIONS": "".join(map(roff_option, common))}
    return re.sub(r"@([A-Z]+)@", lambda match: parts[match[1]].rstrip("\n"), template)


BASH = """\
# shellcheck shell=bash
_assay() {
  local word=$2 option=$3 how=(-f)
  [[ $word == = ]] && word=
  [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
  if ((COMP_CWORD == 1)); then
    how=(-W '@COMMANDS@ --help --version')
  else
    case "${COMP_WORDS[1]} $option $word" in
@CASES@
    esac
  fi
  mapfile -t COMPREPLY < <(compgen "${how[@]}" -- "$word")
}
complete -o filenames -F _assay assay
"""


def bash(commands: list[Command]) -> str:
    cases = []
    for command in commands:
        for option in (option for option in command.options if option.value):
            how = {"file": "-f", "folder": "-d", "program": "-c"}.get(option.kind, f"-W '{' '.join(option.choices)}'")
            patterns = " | ".join(f"'{command.name} {name} '*" for name in option.names)
            cases.append(f"      {patterns}) how=({how}) ;;")
        names = " ".join(option.long for option in command.options)
        cases.append(f"      '{command.name} '*' -'*) how=(-W '{names}') ;;")
    listing = " ".join(command.name for command in commands)
    return BASH.replace("@COMMANDS@", listing).replace("@CASES@", "\n".join(cases))


def zsh_option(option: Option, name: str) -> str:
    summary = re.sub(r"[][\\:]", r"\\\g<0>", option.summary)
    if not option.value:
        return f"*{name}[{summary}]"
    listed = f"({' '.join(option.choices)})" if option.choices else " "
    action = {"file": "_files", "folder": "_files -/", "program": "_command_names -e"}.get(option.kind, listed)
    return f"*{name}{'=' if name == option.long else ''}[{summary}]:{option.value}:{action}"


def zsh(commands: list[Command]) -> str:
    listing = shlex.join(f"{command.name}:{command.gist}" for command in commands)
    text = (f"#compdef assay\nif ((CURRENT == 2)); then\n  local -a subcommands=({listing})\n"
            "  _describe command subcommands\n  return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n")
    for command in commands:
        options = [zsh_option(option, name) for option in command.options for name in option.names]
        text += f"  {command.name}) _arguments -S {shlex.join(options)} '*:file:_files' ;;\n"
    return text + "esac\n"


def fish(commands: list[Command]) -> str:
    actions = {"file": ["-rF"], "folder": ["-xa", "(__fish_complete_directories)"],
               "program": ["-xa", "(__fish_complete_command)"]}
    lines = []
    for command in commands:
        lines.append(["-f", "-n", "__fish_use_subcommand", "-a", command.name, "-d", command.gist])
        for option in command.options:
            short = ["-s", option.short[1:]] if option.short else []
            action = actions.get(option.kind, ["-xa", " ".join(option.choices)]) if option.value else []
            lines.append(["-n", f"__fish_seen_subcommand_from {command.name}", "-l", option.long[2:], *short, *action,
                          "-d", option.summary])
    return "".join(f"complete -c assay {shlex.join(line)}\n" for line in lines)


def main(program: str, template: str, folder: str) -> None:
    assay = str(Path(program).resolve())
    commands = read_commands(assay)
    page = manual_page(Path(template).read_text(encoding="utf-8"), output_of(assay, "--version").split()[1], commands)
    for name, text in (("assay.1", page), ("assay", bash(commands)), ("_assay", zsh(commands)),
                       ("assay.fish", fish(commands))):
        (Path(folder) / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
