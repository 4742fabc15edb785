"""The 24 points in two rows. Both sides' moves are written in White's numbers."""

from games.rules.layout import Label, Layout, Point

_SIZE = 14
_TOP = _SIZE - 1
_BAR_X, _TRAY_X = 6, 13
_PACKED = 4 / 14  # Fifteen men in the length of five.


def _point(number: int) -> Point:
    column = 12 - number if number <= 12 else number - 13
    y, dy = (0, 1) if number <= 12 else (_TOP, -1)
    return Point(str(number), column + (column >= _BAR_X), y, "spike" if number % 2 else "dark_spike", 5, dy=dy)


_POINTS = tuple(map(_point, range(1, 25)))
LAYOUT = Layout(
    _SIZE,
    (
        *_POINTS,
        # A taken man waits beside the points where he will come in, and a man borne off lies by his home.
        Point("white_in", _BAR_X, _TOP, "bar", 15, dy=-_PACKED),
        Point("black_in", _BAR_X, 0, "bar", 15, dy=_PACKED),
        Point("white_off", _TRAY_X, 0, "off", 15, dy=_PACKED),
        Point("black_off", _TRAY_X, _TOP, "off", 15, dy=-_PACKED),
    ),
    tuple((x, -0.5, x, _TOP + 0.5) for x in (_BAR_X - 0.5, _BAR_X + 0.5, _TRAY_X - 0.5)),
    tuple(Label(point.name, "top" if point.y else "bottom", point.x) for point in _POINTS),
)
