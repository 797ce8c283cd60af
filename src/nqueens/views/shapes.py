"""The queen that every picture uses, as an SVG path in a unit square."""

_CROWN = "M.29 .68L.18 .33L.345 .5L.335 .25L.44 .48L.5 .21L.56 .48L.665 .25L.655 .5L.82 .33L.71 .68Z"
_FOOT = "M.29 .715H.71Q.76 .76 .76 .83H.24Q.24 .76 .29 .715Z"
_TIPS = ((0.175, 0.31), (0.333, 0.225), (0.5, 0.185), (0.667, 0.225), (0.825, 0.31))

QUEEN = (
    _CROWN
    + _FOOT
    + "".join(f"M{x} {y}m-.045 0a.045 .045 0 1 1 .09 0a.045 .045 0 1 1-.09 0" for x, y in _TIPS)
)
