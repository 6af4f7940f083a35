"""Learning rules: Prolog finds clauses, and these modules choose among them and steer it."""
