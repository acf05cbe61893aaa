"""The rules that are patterns: their proofs, and the kernels that are made from them."""
