%? slope(x*x*x + 3*x + 5, 2, S)
slope(F, At, S) :- derive(F, D), value(D, At, S).
derive(x, 1).
derive(N, 0) :- number(N).
derive(F + G, A + B) :- derive(F, A), derive(G, B).
derive(F * G, A * G + F * B) :- derive(F, A), derive(G, B).
value(x, At, At).
value(N, _, N) :- number(N).
value(F + G, At, V) :- value(F, At, A), value(G, At, B), V is A + B.
value(F * G, At, V) :- value(F, At, A), value(G, At, B), V is A * B.
