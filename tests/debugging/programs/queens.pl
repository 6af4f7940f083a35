%? queens([1,2,3,4,5], Qs)
queens(Rows, Qs) :- place(Rows, [], Qs).
place([], Qs, Qs).
place(Rows, Safe, Qs) :- pick(Q, Rows, Rest), \+ attacks(Q, 1, Safe), place(Rest, [Q|Safe], Qs).
pick(X, [X|Xs], Xs).
pick(X, [Y|Ys], [Y|Zs]) :- pick(X, Ys, Zs).
attacks(Q, D, [R|_]) :- abs(Q - R) =:= D.
attacks(Q, D, [_|Rs]) :- E is D + 1, attacks(Q, E, Rs).
