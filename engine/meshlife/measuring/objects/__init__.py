"""What lives in a settled field.

An object is a smallest part that evolves alone exactly as it does in company. A field is first parted into
*clusters* that are too far apart to feel each other. Each is run alone for one cycle, which gives a *film*. The
films are split into objects, and each object gets a code. Many fields go through each stage together.
"""
