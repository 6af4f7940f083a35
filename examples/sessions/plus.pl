% An oracle for plus.hyp.
plus(0, N, N).
plus(s(M), N, s(Sum)) :- plus(M, N, Sum).
