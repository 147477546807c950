"""Ten cheap yes-or-no features of a square and its neighbours, which together tell its state and its arrangement.

No feature changes when the neighbourhood is turned or mirrored, so a rule is a table of only 102 entries over them.
The code works on any kind of bit plane: on wires it makes gates, and on arrays it gives the features' truth tables.
"""

from collections.abc import Callable

from meshlife.kernels.adders import Plane


def features(left: Plane, middle: Plane, right: Plane, line: Callable[[Plane, int], Plane]) -> list[Plane]:
    """The features of every cell, from planes of the cells to its left, itself and the cells to its right.

    `line(plane, k)` gives a plane's values in the line above each cell (0), its own line (1) or the line below (2). So
    whatever is worked out within a line serves all three cells that see it.
    """

    def lines(plane: Plane) -> list[Plane]:
        return [line(plane, number) for number in range(3)]

    def outer(plane: Plane) -> Plane:
        """Whether the plane is set in exactly one of the lines above and below."""
        odd: Plane = line(plane, 0) ^ line(plane, 2)
        return odd

    (nw, west, sw), (north, own, south), (ne, east, se) = map(lines, (left, middle, right))
    one_end, both_ends = left ^ right, left & right
    half_sides = middle & one_end

    # These are the two lowest bits of the count of all nine cells, which keep a nearly totalistic rule's circuit short.
    above, here, below = lines(one_end ^ middle)
    odd, line_twos = above ^ here, both_ends | half_sides
    ones, twos = odd ^ below, outer(line_twos) ^ line(line_twos, 1) ^ ((above & here) | (odd & below))

    # Each of these says whether some small shape of corners and edges occurs an odd number of times.
    pairs = outer(half_sides) ^ (west & outer(left)) ^ (east & outer(right))
    sides = outer(middle & both_ends) ^ (west & nw & sw) ^ (east & ne & se)
    bends = (west & outer(left & middle)) ^ (east & outer(middle & right))

    # These say whether an odd number of corners is alive, or two adjacent ones, or two opposite corners or edges.
    odd_corners = outer(one_end)
    odd_or_adjacent = odd_corners | (nw ^ se) | (line(both_ends, 0) & line(both_ends, 2))
    opposite_edges, opposite_corners = line(both_ends, 1) | (north & south), (nw & se) | (ne & sw)

    # A table is split on its inputs in turn. A search over many rules found that this order takes the fewest gates.
    return [
        own,
        ones,
        pairs,
        twos,
        sides,
        bends,
        odd_corners,
        odd_or_adjacent,
        opposite_edges,
        opposite_corners,
    ]
