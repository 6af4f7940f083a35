%? primes(2, 30, Ps)
primes(From, To, []) :- From > To, !.
primes(From, To, Ps) :- Next is From + 1, primes(Next, To, Rest), ( prime(From) -> Ps = [From|Rest] ; Ps = Rest ).
prime(N) :- N > 1, \+ has_factor(N, 2).
has_factor(N, F) :- F * F =< N, divides(F, N).
has_factor(N, F) :- F * F < N, G is F + 1, has_factor(N, G).
divides(F, N) :- N mod F =:= 0.
