"""Kelly's section 6 at work: graph colouring and satisfiability, solved by testing hypotheses."""

from itertools import combinations

from hypolog.search import reductions

wheel = [("hub", rim) for rim in "abcd"] + [("a", "b"), ("b", "c"), ("c", "d"), ("d", "a")]
clique = list(combinations("abcd", 2))

print("Theorem 1. The wheel as a clause, and CK3:")
print(" ", reductions.graph_clause(wheel))
print(" ", reductions.CK3)
for name, colouring in zip(("wheel", "clique"), reductions.colour_by_collapse([wheel, clique]), strict=True):
    print(f"  {name}: {colouring or 'no colouring'}")

print("\nCorollary 1. The wheel as a definition with evidence:")
print(reductions.graph_definition(wheel), end="")
print("  wheel:", reductions.colour_by_check(wheel))

print("\nA CNF as a definition with evidence:")
cnf = [[1, 2], [-1, 2], [-2]]
print(reductions.cnf_definition(cnf), end="")
print("  satisfiable:", reductions.satisfiable_by_check(cnf))
