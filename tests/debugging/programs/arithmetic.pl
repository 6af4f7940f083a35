%? choose(7, 3, C)
choose(N, K, C) :- fact(N, A), fact(K, B), M is N - K, fact(M, D), E is B * D, quotient(A, E, C).
fact(0, 1).
fact(N, F) :- N > 0, M is N - 1, fact(M, G), F is N * G.
quotient(A, B, 0) :- A < B, !.
quotient(A, B, Q) :- C is A - B, quotient(C, B, R), Q is R + 1.
