"""The proofs of the known bits."""
