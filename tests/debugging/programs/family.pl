%? relative(ann, R)
relative(X, Y) :- ancestor(Y, X).
relative(X, Y) :- cousin(X, Y).
ancestor(X, Y) :- parent(X, Y).
ancestor(X, Y) :- parent(X, Z), ancestor(Z, Y).
sibling(X, Y) :- parent(P, X), parent(P, Y), X \== Y.
cousin(X, Y) :- parent(A, X), sibling(A, B), parent(B, Y).
parent(eve, tom).
parent(tom, bob).
parent(tom, liz).
parent(bob, ann).
parent(bob, pat).
parent(liz, jim).
