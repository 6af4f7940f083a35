% An oracle for times.hyp.
times(0, _, 0).
times(s(M), N, Product) :- times(M, N, Less), plus(N, Less, Product).

plus(0, N, N).
plus(s(M), N, s(Sum)) :- plus(M, N, Sum).
