% A first try at plus.hyp, with one false clause.
plus(0, N, s(N)).
plus(s(M), N, s(Sum)) :- plus(M, N, Sum).
