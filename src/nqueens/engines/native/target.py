"""This machine as a target: its vector path, and loading object code into the running process."""

import os
from functools import cache
from typing import Any, NamedTuple

import llvmlite.binding as llvm

from nqueens.errors import InputError

ENTRY = "nqueens_entry"  # the one symbol that a kernel's object code exports


class VectorPath(NamedTuple):
    width: int  # lanes of 32 bits
    needs: set[str]  # processor features


PATHS = {  # best first
    "avx512": VectorPath(16, {"avx512f", "avx512bw", "avx512dq", "avx512vl"}),
    "avx2": VectorPath(8, {"avx2"}),
    "portable": VectorPath(4, set()),
    "portable16": VectorPath(16, set()),  # never the default: it lets any processor test the avx512 source
}

_engines: list[Any] = []  # machine code lives as long as its engine


@cache
def host() -> tuple[str, str, str]:
    """LLVM's triple, processor name and feature list for this machine."""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def available_paths() -> list[str]:
    features = {feature[1:] for feature in host()[2].split(",") if feature.startswith("+")}
    return [path for path, (_, needs) in PATHS.items() if needs <= features]


@cache
def vector_path() -> str:
    """The best path that this processor runs, or the one that NQUEENS_VECTOR names."""
    paths = available_paths()
    path = os.environ.get("NQUEENS_VECTOR") or paths[0]
    if path not in paths:
        raise InputError(f"NQUEENS_VECTOR is {path!r}, but this processor runs only {', '.join(paths)}.")
    return path


def machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, processor, features = host()
    return llvm.Target.from_triple(triple).create_target_machine(processor, features, opt=3, jit=True)


def link(code: bytes) -> int:
    """Load a kernel's object code, and return the address to call."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append(engine)
    return int(engine.get_function_address(ENTRY))
