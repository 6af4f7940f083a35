%? mergesort([6,3,7,3,1,8,2], S)
mergesort([], []).
mergesort([X], [X]).
mergesort([X,Y|Zs], S) :- halve([X,Y|Zs], A, B), mergesort(A, C), mergesort(B, D), mix(C, D, S).
halve([], [], []).
halve([X|Xs], [X|A], B) :- halve(Xs, B, A).
mix([], Ys, Ys).
mix([X|Xs], [], [X|Xs]).
mix([X|Xs], [Y|Ys], [Z|Zs]) :- ( X =< Y -> Z = X, mix(Xs, [Y|Ys], Zs) ; Z = Y, mix([X|Xs], Ys, Zs) ).
