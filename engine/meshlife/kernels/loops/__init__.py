"""How circuits are played: by numpy, or as loops that are printed for WebAssembly or for LLVM.

A kernel lists its work as a `Program` of steps. Most steps are a `Circuit`; the few that are not are in `steps.py`.
"""

from meshlife.kernels.loops.circuit import Circuit
from meshlife.kernels.loops.program import Program
from meshlife.kernels.loops.steps import BitCounting, Extent, Folding, Listing, Packing, Step

__all__ = ["BitCounting", "Circuit", "Extent", "Folding", "Listing", "Packing", "Program", "Step"]
