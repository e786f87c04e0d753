"""Silver to gold: small correction tasks for several people, and the merging of their answers."""
