:- use_module(library(plunit)).
:- use_module(library(random)).
:- use_module('../../prolog/hypolog/collapse').
:- use_module('../../prolog/hypolog/generalisation').
:- use_module('../../prolog/hypolog/literals').

%   The definition, on lists of signed literals.
plain_collapse(General, Specific) :-
    \+ \+ ( copy_term(General, Pattern),
            numbervars(Specific, 0, _, [functor_name(frozen)]),
            sort(Specific, Distinct),
            all_members(Pattern, Distinct)
          ).

all_members([], _).
all_members([Literal|Literals], Specific) :-
    member(Literal, Specific),
    forall(member(Later, Literals), memberchk(Later, Specific)),
    all_members(Literals, Specific).

is_witness(General, Specific, Substitution) :-
    maplist([Variable=Term, Variable, Term]>>true, Substitution, Variables, Terms),
    term_variables(General, Expected),
    msort(Variables, Sorted),
    msort(Expected, ExpectedSorted),
    Sorted == ExpectedSorted,
    copy_term(Variables-General, Terms-Image),
    forall(member(Literal, Image), ( member(Other, Specific), Other == Literal )).

random_literals(Count, Leaves, Kinds, Literals) :-
    length(Literals, Count),
    maplist(random_literal(Leaves, Kinds), Literals).

random_literal(Leaves, Kinds, Literal) :-
    random_member(Sign-Name/Arity, Kinds),
    length(Arguments, Arity),
    maplist(random_term(Leaves), Arguments),
    Atom =.. [Name|Arguments],
    Literal =.. [Sign, Atom].

random_term(Leaves, Term) :-
    random_member(Leaf, Leaves),
    (   maybe(0.04)
    ->  random_term(Leaves, Inner),
        Term = f(Leaf, Inner)
    ;   Term = Leaf
    ).

random_kinds(Kinds) :-
    random_member(Kinds, [ [(-)-e/2], [(-)-e/2, (-)-g/2, (-)-u/1], [(+)-e/2, (-)-e/2],
                           [(-)-t/3, (-)-e/2], [(+)-u/1, (-)-t/3, (-)-z/0] ]).

random_problem([+h(X)|General], [+h(Object)|Specific]) :-
    random_kinds(Kinds),
    Variables = [X, Y, _, _, _, _, X, Y, a],
    Objects = [a, b, 1, Y],
    random_member(Object, Objects),
    random_between(0, 9, Few),
    random_between(0, 45, Many),
    random_literals(Few, Variables, Kinds, General),
    random_literals(Many, Objects, Kinds, Specific).

agrees(General, Specific) :-
    literals_clause(General, GeneralClause),
    literals_clause(Specific, SpecificClause),
    (   plain_collapse(General, Specific)
    ->  collapses(GeneralClause, SpecificClause, Substitution),
        is_witness(General, Specific, Substitution),
        literals_collapse(General, Specific)
    ;   \+ collapses(GeneralClause, SpecificClause, _),
        \+ literals_collapse(General, Specific)
    ).

random_edges(Count, Vertices, Name, Edges) :-
    length(Edges, Count),
    maplist(random_edge(Vertices, Name), Edges).

random_edge(Vertices, Name, -Edge) :-
    random_select(A, Vertices, Others),
    random_member(B, Others),
    Edge =.. [Name, A, B].

edge_between(Vertices, I-J, e(A, B)) :-
    nth1(I, Vertices, A),
    nth1(J, Vertices, B).

%   Rows that match nothing in the end, but make the tables large and their values many.
padding(Facts) :-
    findall(-e(from(N), to(N)), between(1, 8100, N), Facts).

colourable(Edges) :-
    term_variables(Edges, Vertices),
    \+ \+ ( maplist([-e(A, B)]>>dif(A, B), Edges),
            maplist([Colour]>>between(1, 3, Colour), Vertices)
          ).

smaller_equivalent(Literals) :-
    select(_, Literals, Fewer),
    plain_collapse(Literals, Fewer).

:- begin_tests(collapse).

test(substitution, Substitution == [X=a, Y=f(Z)]) :-
    collapses((p(X) :- q(X, Y)), (p(a) :- q(a, f(Z)), r(Z)), Substitution).
test(shared_variables, Substitution == [X=Y, Y=X]) :-
    collapses(p(X, Y), p(Y, X), Substitution).
test(no_occurs_problem, Substitution == [X=f(X)]) :-
    collapses(p(X), p(f(X)), Substitution).
test(specific_is_not_bound, fail) :-
    collapses(p(X, X), p(_, _), _).
test(numbered_variable_is_a_constant, fail) :-
    collapses((h :- p('$VAR'(0))), (h :- p(_)), _).
test(signs_differ, fail) :-
    collapses((h :- p(_)), (h :- \+ p(a)), _).
test(negation_changes_sides) :-
    collapses((h :- \+ p(_)), (p(a) ; h), _).
test(lists_and_nested_bodies) :-
    collapses([h, \+ p(X), not(q(X))], (h :- (r, p(a)), q(a), true), _).
test(empty_clause, Substitution == []) :-
    collapses(false, p(a), Substitution).
test(variable_literal, error(type_error(literal, _))) :-
    collapses((h :- _), (h :- p), _).

test(random_clauses) :-
    set_random(seed(1)),
    forall(between(1, 1500, _), ( random_problem(General, Specific), assertion(agrees(General, Specific)) )).

test(large_tables) :-
    set_random(seed(2)),
    padding(Padding),
    forall(between(1, 15, _),
           ( length(Vertices, 6),
             random_edges(9, Vertices, e, Edges),
             Vertices = [A, B, C|_],
             General = [-e(A, B), -e(B, C), -t(A, B, C)|Edges],
             random_edges(24, [1, 2, 3, 4, 5], e, Few),
             random_literals(40, [1, 2, 3, 4, 5], [(-)-t/3], Triples),
             append([Few, Triples], Core),
             append(Core, Padding, Specific),
             (   maplist(literals_clause, [General, Specific], [Clause1, Clause2]),
                 collapses(Clause1, Clause2, Substitution)
             ->  assertion(is_witness(General, Specific, Substitution))
             ;   assertion(\+ plain_collapse(General, Core))
             ))).

test(colourings) :-
    set_random(seed(3)),
    findall(-e(A, B), ( between(1, 3, A), between(1, 3, B), A =\= B ), Triangle),
    forall(between(1, 60, _),
           ( length(Vertices, 13),
             random_edges(28, Vertices, e, Edges),
             (   colourable(Edges)
             ->  assertion(literals_collapse(Edges, Triangle))
             ;   assertion(\+ literals_collapse(Edges, Triangle))
             ))).

test(step_limit, throws(collapse_undecided)) :-
    length(Vertices, 21),
    findall(I-J, ( between(1, 21, I), between(1, 21, J), I < J ), Pairs),
    maplist(edge_between(Vertices), Pairs, Pigeons),
    findall(e(A, B), ( between(1, 20, A), between(1, 20, B), A =\= B ), Holes),
    collapses(Pigeons, Holes, _, [steps(1000)]).

:- end_tests(collapse).

:- begin_tests(generalisation).

test(reduced, Reduced == (p(X) :- q(X, Z), r(Z))) :-
    reduced((p(X) :- q(X, _), q(X, Z), r(Z)), Reduced).
test(long_chain_is_reduced_in_few_steps) :-
    length(Vertices, 301),
    findall(I-J, ( between(1, 300, I), J is I + 1 ), Pairs),
    maplist(edge_between(Vertices), Pairs, Chain),
    call_with_inference_limit(reduced(Chain, Reduced), 20_000_000, Result),
    Result \== inference_limit_exceeded,
    clause_literals(Reduced, Kept),
    length(Kept, 300).
test(equivalent) :-
    equivalent((p(X) :- q(X, _), q(X, _)), (p(Y) :- q(Y, _))).
test(lgg, General =@= (p(f(A)) :- q(A, b))) :-
    lgg((p(f(a)) :- q(a, b)), (p(f(c)) :- q(c, b), r(c)), General).
test(recursion_is_not_decided, fail) :-
    collapse_decides((p(f(X)) :- p(X)), (p(f(f(Y))) :- p(Y))).
test(plain_clauses_are_decided) :-
    collapse_decides((p(X) :- q(X)), (p(f(Y)) :- p(Y))).

test(random_reductions) :-
    set_random(seed(4)),
    forall(between(1, 400, _),
           ( random_problem(Literals, _),
             literals_clause(Literals, Clause),
             reduced(Clause, Reduced),
             clause_literals(Reduced, Kept),
             assertion(plain_collapse(Literals, Kept)),
             assertion(plain_collapse(Kept, Literals)),
             assertion(\+ smaller_equivalent(Kept))
           )).

test(random_generalisations) :-
    set_random(seed(5)),
    forall(between(1, 400, _),
           ( random_kinds(Kinds),
             random_literals(4, [a, b, _], Kinds, First),
             random_literals(4, [a, c, _], Kinds, Second),
             random_literals(2, [a, _, _, _], Kinds, Rival),
             maplist(literals_clause, [First, Second], [Clause1, Clause2]),
             lgg(Clause1, Clause2, Clause),
             clause_literals(Clause, General),
             assertion(( plain_collapse(General, First), plain_collapse(General, Second) )),
             (   plain_collapse(Rival, First),
                 plain_collapse(Rival, Second)
             ->  assertion(plain_collapse(Rival, General))
             ;   true
             ))).

:- end_tests(generalisation).
