"""Links helper functions into the entry points that call them, as a C compiler does with static functions.

Left to itself, Numba optimises every function to machine code, and does it all again in each caller, and each caller's
caller. Here a helper stays as LLVM's intermediate code, and is translated only if a caller is missing from the cache.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numba
from llvmlite.binding import Linkage
from numba.core import codegen, compiler, registry
from numba.core.typing import templates

_being_translated: list[Callable[..., Any]] = []  # Callers first. Numba's own lock guards it.


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    def __init__(self, generator: Any, name: str) -> None:
        super().__init__(generator, name)
        self.helpers: dict[_Library, None] = {}  # All that it calls, directly or not, in a fixed order.

    def add_linking_library(self, library: Any) -> None:
        if isinstance(library, _HelperLibrary):
            library._ensure_finalized()
            self.helpers |= {library: None} | library.helpers
        else:
            super().add_linking_library(library)

    def _optimize_functions(self, module: Any) -> None:
        """As Numba's, which also sets up its passes for each function that is merely declared."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)


class _HelperLibrary(_Library):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _EntryLibrary(_Library):
    def _optimize_final_module(self) -> None:
        own = {function.name for function in self.get_defined_functions() if function.linkage == Linkage.external}
        for helper in self.helpers:
            self._final_module.link_in(helper._final_module, preserve=True)
        for function in self.get_defined_functions():
            if function.name not in own:
                function.linkage = Linkage.internal  # LLVM may then drop its status code and its unused arguments.
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class EntryCompiler(compiler.Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        self.state.library = _EntryLibrary(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        self.state.library.enable_object_caching()
        return super().define_pipelines()


def link_on_call(function: Callable[..., Any], signature: Any, **options: Any) -> None:
    """Lets compiled code call the function. It may call itself."""
    target = registry.cpu_target

    @cache
    def translated() -> Any:
        if function in _being_translated:
            raise TypeError(f"{function.__qualname__} calls itself through another function, which cannot be linked.")
        flags = target.options.parse_as_flags(compiler.Flags(), options | {"nopython": True})
        flags.no_compile = flags.no_cpython_wrapper = True
        library = _HelperLibrary(target.target_context.codegen(), function.__qualname__)
        contexts = target.typing_context, target.target_context
        _being_translated.append(function)
        try:
            result = compiler.compile_extra(
                *contexts, function, signature.args, signature.return_type, flags, {}, library
            )
            return result.fndesc, library
        finally:
            _being_translated.pop()

    def call(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        if _being_translated[-1:] == [function]:
            return context.call_internal(builder, context.fndesc, signature, values)
        description, library = translated()
        context.add_linking_libs([library])
        return context.call_internal(builder, description, signature, values)

    typer = templates.make_concrete_template(function.__name__, function, [signature])
    templates.infer_global(function, numba.types.Function(typer))
    numba.extending.lower_builtin(function, *signature.args)(call)
