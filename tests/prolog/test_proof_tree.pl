:- use_module(library(plunit)).
:- use_module(library(hypolog/proof_tree)).

digit(1).
digit(2).
digit(3).

first(X) :- digit(X), !.
first(9).
cut_in_branch(X) :- ( digit(X), X > 1, ! ; X = 7 ).
cut_in_branch(8).
cut_in_condition(X) :- ( digit(X), !, X > 1 -> true ; X = 0 ).
cut_in_condition(8).
cut_in_call(X) :- call(( digit(X), ! )).
cut_in_call(8).
cut_in_negation(X) :- digit(X), \+ ( digit(Y), !, Y = X ).
soft(X) :- ( digit(X) *-> true ; X = 0 ) ; ( fail *-> X = 4 ; X = 5 ).
larger(X, Y, X) :- at_least(X, Y), !.
larger(_, Y, Y).
at_least(X, Y) :- X >= Y.
double(X, Y) :- Y is 2 * X.
doubles(Ys) :- findall(X, digit(X), Xs), maplist(double, Xs, Ys).
groups(K, Xs) :- bagof(X, Y^( digit(X), digit(Y), Y < 2, K is X mod 2 ), Xs).
lambda(Ys) :- maplist([X, Y]>>double(X, Y), [1, 2], Ys).
caught(X) :- catch(( digit(X), X > 1, throw(found(X)) ), found(X), true).
sign(X, S), X < 0 => S = minus.
sign(_, S) => S = plus.
known(a) => true.
known(_) => fail.
letters --> [].
letters --> [a], letters.

:- table path/2.
path(X, Y) :- path(X, Z), edge(Z, Y).
path(X, Y) :- edge(X, Y).
edge(1, 2).
edge(2, 1).

endless(N) :- endless(s(N)).

:- begin_tests(proof_tree).

test(gives_the_answers_of_prolog,
     [ forall(member(Goal, [ first(_), cut_in_branch(_), cut_in_condition(_), cut_in_call(_), cut_in_negation(_), soft(_),
                             larger(1, 2, _), larger(2, 1, _), doubles(_), groups(_, _), lambda(_), caught(_),
                             sign(-1, _), sign(1, _), known(_), known(a), phrase(letters, [a, a], _), path(1, _),
                             ( digit(_), ! ), forall(digit(D), D > 0), once(digit(_)), ignore(digit(7))
                           ])),
       Interpreted =@= Native
     ]) :-
    findall(Goal, user:Goal, Native),
    findall(Goal, proof_tree(user:Goal, _), Interpreted).

test(a_clause_that_misses_its_cut_is_a_premise) :-
    once(proof_tree(user:larger(1, 2, _), node(larger(1, 2, 2), Second, [passed(First, user:at_least(1, 2))]))),
    nth_clause(user:larger(_, _, _), 1, First),
    nth_clause(user:larger(_, _, _), 2, Second).

test(closures_are_looked_into, Goals == [double(1, 2), double(2, 4), double(3, 6)]) :-
    once(proof_tree(user:doubles(_), node(_, _, Premises))),
    findall(Goal, member(node(Goal, _, _), Premises), Goals).

test(other_relations_are_trusted, Premises == [builtin(at_least(2, 1))]) :-
    once(proof_tree(user:larger(2, 1, _), node(_, _, Premises), [relations([larger/3])])).

test(a_tabled_proof_is_not_circular, Size == 4) :-
    once(proof_tree(user:path(1, 1), Tree)),
    aggregate_all(count, ( sub_term(Node, Tree), subsumes_term(node(_, _, _), Node) ), Size).

test(depth_is_bounded, throws(proof_too_deep(endless(s(s(s(0))))))) :-
    proof_tree(user:endless(0), _, [max_depth(3)]).

:- end_tests(proof_tree).
