"""Compiling each function once. This is the only module that builds on numba's private classes.

numba gives every function a wrapper for Python and machine code of its own, and optimises all that it calls again.
Here a function that compiled code calls is only a *part*: LLVM code that is linked into its callers. Only an
*entry*, which Python calls, is optimised as a whole and becomes machine code.
"""

import gc
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import llvmlite.binding as llvm
from numba.core import codegen, compiler, registry, serialize, types, typing
from numba.core.compiler_lock import global_compiler_lock

from trickbook.engine.core.compile_cache import load_code, save_code

_OPTIONS = {
    "nopython": True,
    "nogil": True,
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_rewrites": True,
}


class _PartLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        """The entry that links it in does that."""

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


class _EntryLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.internal  # which lets LLVM change how a part is called
        for _ in range(2):  # a second round makes the bots 3 to 5% quicker
            passes, builder = self._codegen._module_pass_manager()
            passes.run(self._final_module, builder)


class _EntryCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _EntryLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        with _without_garbage_collection():
            return super().compile_extra(function)


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Compiling makes millions of objects that stay in use, so searching them for garbage only costs time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class _Part(NamedTuple):
    description: Any  # its name and types in LLVM
    signature: Any
    library: Any


class _EntryCache:
    """What a dispatcher asks of its cache."""

    cache_path = None

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, arguments: Any, context: Any) -> Any:
        context.refresh()
        stored = load_code(self._function, _variant("entry", arguments, context))
        return stored and compiler.CompileResult._rebuild(context, *pickle.loads(stored))

    def save_overload(self, arguments: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:
            stored = serialize.dumps(result._replace(type_annotation="")._reduce())
            save_code(self._function, _variant("entry", arguments, result.target_context), stored)


def _variant(role: str, arguments: Any, context: Any) -> str:
    return f"{role} {arguments} {context.codegen().magic_tuple()}"


def _widened(kind: Any) -> Any:
    """A constant or a narrow field is passed as an int64, or else each would need a part of its own."""
    if isinstance(kind, types.Tuple | types.UniTuple):
        return types.BaseTuple.from_types([_widened(each) for each in kind])
    return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)


class CompiledFunction(registry.CPUDispatcher):  # type: ignore[misc]
    """An entry when Python calls it, and a part when compiled code does."""

    def __init__(self, function: Callable[..., Any], *, inline: bool) -> None:
        super().__init__(function, {}, _OPTIONS | {"forceinline": inline}, _EntryCompiler)
        self._cache = _EntryCache(function)
        self._parts: dict[tuple[Any, ...], _Part] = {}

    def __reduce__(self) -> str:
        return str(self.py_func.__qualname__)

    def address(self, *arguments: Any) -> int:
        """Of its machine code for these types of argument, for `call_at`."""
        self.compile(arguments)
        result = self.overloads[arguments]
        return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))

    @global_compiler_lock  # type: ignore[untyped-decorator]
    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        """numba asks this when it meets a call in compiled code."""
        keywords = {name: _widened(kind) for name, kind in keywords.items()}
        parameters, arguments = self._compiler.fold_argument_types(list(map(_widened, arguments)), keywords)
        if arguments not in self._parts:
            part = self._parts[arguments] = self._stored_part(arguments) or self._new_part(arguments)
            self.targetctx.insert_user_function(part.library, part.description, [part.library])
        name = self.py_func.__name__
        template = typing.make_concrete_template(name, name, [self._parts[arguments].signature])
        return template, parameters, arguments, {}

    def get_overload(self, arguments: Any) -> Any:
        """The key under which `get_call_template` registered the part."""
        return self._parts[tuple(arguments)].library

    def _stored_part(self, arguments: tuple[Any, ...]) -> _Part | None:
        if not (stored := load_code(self.py_func, _variant("part", arguments, self.targetctx))):
            return None
        description, signature, bitcode = pickle.loads(stored)
        library = _PartLibrary(self.targetctx.codegen(), self.py_func.__qualname__)
        library._shared_module, library._finalized = llvm.parse_bitcode(bitcode), True
        return _Part(description, signature, library)

    def _new_part(self, arguments: tuple[Any, ...]) -> _Part:
        flags = self.targetdescr.options.parse_as_flags(compiler.Flags(), self.targetoptions)
        flags.no_compile = flags.no_cpython_wrapper = True
        library = _PartLibrary(self.targetctx.codegen(), self.py_func.__qualname__)
        result = compiler.compile_extra(
            self.typingctx, self.targetctx, self.py_func, arguments, None, flags, {}, library
        )
        description = result.fndesc
        description.typemap = description.calltypes = None  # large, and not needed for a call
        if not library.has_dynamic_globals:
            stored = description, result.signature, library._get_module_for_linking().as_bitcode()
            save_code(self.py_func, _variant("part", arguments, self.targetctx), serialize.dumps(stored))
        return _Part(description, result.signature, library)
