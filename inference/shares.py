"""What the words for a share of cells, lines or rows mean, wherever one is tested."""

MAJORITY = 0.5
MOSTLY = 0.8  # the rest may be strays, such as an "n/a" among numbers
NEARLY_ALL = 0.9
