"""Finding solutions: a formula for open boards, local search for loose ones, exact search for the rest."""
