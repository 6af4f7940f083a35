% An oracle for member.hyp.
member(X, [X|_]).
member(X, [_|Rest]) :- member(X, Rest).
