"""A collection is a PDN file of games, with an index by which they are listed, searched and explored."""
