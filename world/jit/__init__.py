"""How Python functions become machine code through Numba, and the records that both sides share."""
