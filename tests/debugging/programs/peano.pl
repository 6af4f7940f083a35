%? even_product(s(s(s(0))), s(s(0)), P)
even_product(X, Y, P) :- times(X, Y, P), even(P).
times(0, _, 0).
times(s(X), Y, P) :- times(X, Y, Q), add(Y, Q, P).
add(0, Y, Y).
add(s(X), Y, s(Z)) :- add(X, Y, Z).
even(0).
even(s(X)) :- odd(X).
odd(s(X)) :- even(X).
