"""Decides whether a plan is worth compiling."""

from dataclasses import replace

from playrules._errors import tell_once
from playrules._facade import inner
from playrules._install_hint import install_command
from playrules.simulation.batch_runner import BatchRunner
from playrules.simulation.measures import Measures
from playrules.simulation.plan import Plan, Variant, searches

# Rough costs, which only decide whether to compile.
_LOOKUP_SECONDS = 0.15
_COMPILE_SECONDS = 1.5
_COMPILE_SECONDS_A_STEP = 0.008


def has_search(plan: Plan) -> bool:
    return any(searches(game, seat) for game, seat in plan.seats)


def has_use_for_native(plan: Plan) -> bool:
    return has_search(plan) or (plan.challenger is None and any(each.compiles for each in plan.variants))


def has_compiler() -> bool:
    from playrules.native.loading.toolchain import find_compiler

    if find_compiler() is None:
        advice = f"For speed, install gcc or clang, or run `{install_command('native')}`."
        tell_once(f"No C compiler was found, so games are interpreted. {advice}")
    return find_compiler() is not None


def compiling_pays(plan: Plan, seconds_to_interpret: float) -> bool:
    if seconds_to_interpret < _LOOKUP_SECONDS * len(plan.variants):
        return False
    if seconds_to_interpret > sum(map(_compile_seconds, plan.variants)):
        return True
    return seconds_to_interpret > sum(_compile_seconds(each) for each in plan.variants if _is_new(plan, each))


def native_runner(plan: Plan, *, required: bool) -> BatchRunner | None:
    from playrules.native.loading.toolchain import BuildError

    try:
        return BatchRunner(replace(plan, native=True))
    except BuildError as error:
        if required:
            raise
        tell_once(f"{error} Games are interpreted instead.")
        return None


def _compile_seconds(variant: Variant) -> float:
    steps = sum(len(block.code) for block in inner(variant.game).program.blocks)
    return _COMPILE_SECONDS + _COMPILE_SECONDS_A_STEP * steps


def _is_new(plan: Plan, variant: Variant) -> bool:
    from playrules.native.loading.library import Library

    ruleset, probes = inner(variant.game), Measures(variant.game, plan.measures, plan.by).probes
    return not Library.is_cached(ruleset.program, probes, guessing=ruleset.evaluator.secrets.guessing_bots)
