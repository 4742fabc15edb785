"""Which engine plays each family of games."""

from games.engine.engines import Engine, GeneralEngine, TaflEngine
from games.engine.general.fox_and_geese import FoxAndGeeseGuide
from games.engine.general.guide import Guide
from games.engine.general.halatafl import HalataflGuide
from games.engine.general.morris import CompiledGuide, MorrisGuide
from games.engine.general.solved import SolvedGuide, is_solved, solution
from games.engine.general.tabula import LearnedGuide, TabulaGuide
from games.engine.levels import Effort, Level
from games.rules import AnyRules
from games.rules.morris.boards import NINE
from games.rules.morris.rules import NINE_MENS, Morris
from games.rules.morris.state import State
from games.rules.tabula.rules import Tabula


def has_morris_network(rules: AnyRules) -> bool:
    return isinstance(rules, Morris) and rules.board == NINE and not rules.first_mill_wins


class MorrisEngine(GeneralEngine):
    def effort(self, rules: Morris, level: Level) -> Effort:
        return level.morris if level.morris and has_morris_network(rules) else level.general

    def guide(self, rules: Morris, effort: Effort) -> Guide[State]:
        if effort.perfect and is_solved(rules):
            return SolvedGuide(rules)
        return CompiledGuide(rules) if effort.perfect and has_morris_network(rules) else MorrisGuide(rules)

    def warm_up(self) -> None:
        solution()
        CompiledGuide(NINE_MENS).scorer(NINE_MENS.start(), nodes=0, deadline=0)


class TabulaEngine(GeneralEngine):
    def guide(self, rules: Tabula, effort: Effort) -> TabulaGuide:
        return LearnedGuide(rules) if effort.perfect else TabulaGuide(rules)


ENGINES: dict[str, Engine] = {
    "tafl": TaflEngine(),
    "morris": MorrisEngine(MorrisGuide),
    "halatafl": GeneralEngine(HalataflGuide),
    "fox-and-geese": GeneralEngine(FoxAndGeeseGuide),
    "tabula": TabulaEngine(TabulaGuide),
}


def engine_for(rules: AnyRules) -> Engine:
    return ENGINES[rules.family.key]
