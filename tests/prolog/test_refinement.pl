:- module(test_refinement, []).
:- use_module(library(plunit)).
:- use_module(library(hypolog/bindings)).
:- use_module(library(hypolog/language)).
:- use_module(library(hypolog/refinement)).
:- use_module(library(hypolog/sample)).
:- use_module(library(hypolog/search)).
:- use_module(library(hypolog/verification)).

language(Arity, Options, Language) :-
    length(Types, Arity),
    maplist(=(any), Types),
    Relations = [ relation(a, [any], any, table), relation(p, [any, any], any, table),
                  relation(q, [any, any], any, table) ],
    new_language(relation(t, Types, any), Relations, Options, Language).

generated(Language, Body) :-
    empty_draft(Language, Top),
    descendant(Language, Top, Draft),
    draft_body(Draft, Body).

descendant(Language, Draft, Descendant) :-
    refinements(Language, Draft, Children),
    member(Child, Children),
    ( Descendant = Child ; descendant(Language, Child, Descendant) ).

%   The least of all renamings.
canonical(Arity, Body, Canonical) :-
    findall(V, ( member(lit(_, Vs), Body), member(V, Vs), V >= Arity ), All),
    sort(All, Variables),
    findall(N, ( nth0(I, Variables, _), N is Arity + I ), Numbers),
    findall(Sorted, ( permutation(Numbers, Images), pairs_keys_values(Map, Variables, Images),
                      maplist(renamed(Map), Body, Renamed), msort(Renamed, Sorted) ),
            Renamings),
    msort(Renamings, [Canonical|_]).

renamed(Map, lit(Name, Variables), lit(Name, Images)) :-
    maplist(image(Map), Variables, Images).

image(Map, Variable, Image) :-
    ( memberchk(Variable-Image, Map) -> true ; Image = Variable ).

%   Every set of up to three literals that is linked to the head.
enumerated(Arity, Count, Body) :-
    Last is Count - 1,
    findall(lit(Name, Vs), ( member(Name-Vs, [a-[_], p-[_, _], q-[_, _]]), maplist(between(0, Last), Vs) ), Literals),
    between(1, 3, Length),
    length(Body, Length),
    subsequence(Body, Literals),
    Top is Arity - 1,
    numlist(0, Top, Head),
    once(linked(Body, Head)).

subsequence([], _).
subsequence([X|Xs], List) :-
    append(_, [X|Rest], List),
    subsequence(Xs, Rest).

linked([], _).
linked(Body, Known) :-
    select(lit(_, Vs), Body, Rest),
    \+ intersection(Vs, Known, []),
    append(Vs, Known, More),
    linked(Rest, More).

:- dynamic world:a/1, world:p/2, world:q/2, visited/1.

random_world(Seed, Size, Examples) :-
    set_random(seed(Seed)),
    forall(member(Fact, [a(_), p(_, _), q(_, _)]), retractall(world:Fact)),
    forall(( between(1, Size, X), maybe ), assertz(world:a(X))),
    forall(( member(Name, [p, p, q]), between(1, Size, X), maybe(0.8), random_between(1, Size, Y), Fact =.. [Name, X, Y] ),
           assertz(world:Fact)),
    findall(t(X), between(1, Size, X), Examples).

proved(Body, Examples, Mask) :-
    body_clause(world, t/1, Body, (Head :- Goal)),
    aggregate_all(sum(1 << Index), ( nth0(Index, Examples, Head), once(world:Goal) ), Mask).

:- begin_tests(refinement).

test(each_clause_once_and_none_left_out, [forall(member(Arity-Count, [1-3, 2-3])), Found == Expected]) :-
    language(Arity, [max_variables(Count), max_body(3)], Language),
    findall(C, ( generated(Language, Body), canonical(Arity, Body, C) ), Generated),
    msort(Generated, Found),
    findall(C, ( enumerated(Arity, Count, Body), canonical(Arity, Body, C) ), Enumerated),
    sort(Enumerated, Expected).

%   The large world has so many values that they become columns.
test(masks_equal_proofs, [forall(member(Seed-Size, [1-8, 2-150])), Wrong == []]) :-
    random_world(Seed, Size, Examples),
    new_sample(world, Examples, Sample),
    language(1, [max_variables(4), max_body(3)], Language),
    findall(Body, ( generated(Language, Body), maybe(0.3),
                    body_cover(Sample, 1, Body, Mask), \+ proved(Body, Examples, Mask) ),
            Wrong).

test(the_search_visits_no_clause_twice, [forall(between(1, 10, Seed)), Repeated == 0]) :-
    random_world(Seed, 24, Examples),
    new_sample(world, Examples, Sample),
    language(1, [max_variables(4), max_body(4)], Language),
    retractall(test_refinement:visited(_)),
    setup_call_cleanup(
        wrap_predicate(hypolog_search:visit(_, _, Node), test, Visit,
                       ( arg(1, Node, Draft), assertz(test_refinement:visited(Draft)), Visit )),
        search_clauses(Language, Sample, [positives(0xfff), negatives(0xfff000)], [_, _, inf]>>true, _),
        unwrap_predicate(hypolog_search:visit/3, test)),
    findall(C, ( visited(Seen), draft_body(Seen, Body), canonical(1, Body, C) ), All),
    sort(All, Distinct),
    length(All, Visits),
    length(Distinct, Clauses),
    assertion(Visits > 100),
    Repeated is Visits - Clauses.

:- end_tests(refinement).
