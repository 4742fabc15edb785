"""Tabula: the race, the points held, and what lone men stand to lose. A turn is each step's point and die."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations

from games.engine.general.guide import Guide, Turn
from games.rules.tabula.moves import HOME, THROWS
from games.rules.tabula.state import BAR, MEN, MOST_ON_A_POINT, OFF, State, Step

PIP = 4
# In pips.
ON_BOARD, ON_BAR, OUTSIDE_HOME, LOST_TEMPO = 2.5, 2, 1, 6
HELD = (0, 1, 2, 3, 4.5, 5.5, 5.5, 4.5, 3.5, 3, 2.5, 2, 1.5, 1.5, 1, 1, 1, 1, 2.5, 3, 3.5, 3, 2, 1.5, 1, 0)

Army = tuple[int, ...]

_FARTHEST_SHOT = 12
# The distances that a throw lets one man go, as bits from 1 up, and its chance.
_REACHES = [
    (sum({1 << sum(dice) - 1 for count in (1, 2, 3) for dice in combinations(throw.dice, count)}), weight / 6**3)
    for throw, weight in THROWS.items()
]


class TabulaGuide(Guide[State]):
    chance_scale = 80  # Not fitted to real games: a lead of 17 pips is taken to win 70%.
    deepest = 2
    throw_nodes = 40

    def evaluate(self, state: State) -> float:
        own_race, own_points, own_lone, own_held = _survey(state.own)
        enemy_race, enemy_points, enemy_lone, enemy_held = _survey(state.enemy)
        score = own_race - enemy_race
        if own_points.bit_length() + enemy_points.bit_length() - 2 > BAR:
            # The armies have yet to pass each other. The side to move can still cover its lone men.
            score += own_held - enemy_held + _risk(enemy_lone, own_points) - 0.4 * _risk(own_lone, enemy_points)
        return PIP * score

    def is_opening(self, state: State) -> bool:
        return state.own == self.rules.start().own

    def turns(self, state: State) -> list[Turn]:
        """One for each position that the dice can lead to, whatever their order."""
        ways: dict[tuple[Army, int, tuple[int, ...]], Turn] = {(state.own, 0, state.dice): ()}
        finished: dict[tuple[Army, int], Turn] = {}
        while ways:
            earlier, ways = ways, {}
            for (own, taken, dice), turn in earlier.items():
                stuck = True
                for index, die in enumerate(dice):
                    rest = dice[:index] + dice[index + 1 :]
                    for origin, target in _steps(own, state.enemy, die):
                        stuck = False
                        hit = (target > OFF and state.enemy[BAR - target]) << target
                        ways.setdefault((_moved(own, origin, target), taken | hit, rest), (*turn, (origin, die)))
                if stuck:
                    finished.setdefault((own, taken), turn)
        return list(finished.values())

    def replies(self, state: State) -> list[Turn]:
        """One turn, of the best step for each die from the highest: all turns for all throws would be some 20,000."""
        turn: Turn = ()
        dice = list(state.dice)
        while die := next((die for die in dice if any(_steps(state.own, state.enemy, die))), 0):
            ends = {(origin, die): self.after(state, ((origin, die),)) for origin, _ in _steps(*state[:2], die)}
            step = min(ends, key=lambda step: self.evaluate(ends[step]))
            turn, state = (*turn, step), ends[step].handed_over()
            dice.remove(die)
        return [turn]

    def after(self, state: State, turn: Turn) -> State:
        own, enemy = list(state.own), state.enemy
        for origin, die in turn:
            target = origin - die if origin > die else OFF
            own[origin] -= 1
            own[target] += 1
            if target and enemy[BAR - target]:
                enemy = _moved(enemy, BAR - target, BAR)
        return State(tuple(own), enemy, state.side).handed_over()

    def moves(self, state: State, turn: Turn) -> list[Step]:
        return [Step(state.side, origin, die) for origin, die in turn]

    def surely_goes_on(self, state: State) -> bool:
        if MEN in (state.own[OFF], state.enemy[OFF]):
            return False
        return any(_steps(state.own, state.enemy, 1)) or any(_steps(state.enemy, state.own, 1))


class LearnedGuide(TabulaGuide):
    chance_scale = 300
    deepest = 1  # The network has learned what the replies are worth.

    def evaluate(self, state: State) -> float:
        from games.engine.tabula.network import shipped_network  # Only Master needs NumPy.

        return -self.chance_scale * shipped_network().logit(state.enemy, state.own)


def _steps(own: Army, enemy: Army, die: int) -> Iterator[tuple[int, int]]:
    for origin in (BAR,) if own[BAR] else range(BAR - 1, die, -1):
        if own[origin] and enemy[BAR - origin + die] < 2 and own[origin - die] < MOST_ON_A_POINT:
            yield origin, origin - die
    if not any(own[HOME + 1 :]) and (origin := next((point for point in range(die, OFF, -1) if own[point]), 0)):
        yield origin, OFF


def _moved(men: Army, origin: int, target: int) -> Army:
    moved = list(men)
    moved[origin] -= 1
    moved[target] += 1
    return tuple(moved)


@lru_cache(maxsize=4096)
def _survey(men: Army) -> tuple[float, int, tuple[int, ...], float]:
    """A side's standing in the race, its points as bits, its lone men, and what the points that it holds are worth."""
    race, points, lone, held = ON_BOARD * men[OFF] - ON_BAR * men[BAR], 0, [], 0.0
    for point, count in enumerate(men):
        if count and point:
            race -= count * (point + OUTSIDE_HOME if point > HOME else point)
            points |= 1 << point
            if count > 1:
                held += HELD[point]
            elif point < BAR:
                lone.append(point)
    return race, points, tuple(lone), held


def _risk(lone: tuple[int, ...], hunters: int) -> float:
    """The pips that lone men can expect to lose. Blocked points on the way are ignored."""
    risk = 0.0
    for point in lone:
        behind = hunters >> BAR - point + 1 & (1 << _FARTHEST_SHOT) - 1
        risk += _chance_of_hit(behind) * (BAR - point + LOST_TEMPO)
    return risk


@cache
def _chance_of_hit(distances: int) -> float:
    return sum(chance for reach, chance in _REACHES if reach & distances)
