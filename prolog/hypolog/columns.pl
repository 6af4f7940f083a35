:- module(hypolog_columns,
          [ survey_columns/6            % +Module, +Examples, +Targets, +Relations, +Traits, -Columns
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, clumped/2, last/2, member/2, nth0/3, sum_list/2]).
:- use_module(library(ordsets), [ord_intersection/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(proof).

/** <module> Which arguments hold categories or quantities, and which identifiers

A rule that names an identifier only memorises. A category is a value that many
things share, and it lies further from the examples than those things do: the
colour of a car, but not the car of a wheel.
*/

%!  survey_columns(+Module, +Examples, +Targets, +Relations, +Traits, -Columns) is det.
%
%   Columns has column(Name/Arity, Position, Type, Roles, Values) for each argument
%   of the targets and relations whose values can be listed. Roles may hold
%   `category` and `quantity`, and Values is the ordered set of a quantity's values.
%   Traits has Name/Arity-traits(Categories, Quantities, _) for each relation, with
%   lists of positions, or `any` to leave them to the data.

survey_columns(Module, Examples, Targets, Relations, Traits, Columns) :-
    findall(Tally, tally(Module, Examples, Targets, Relations, Traits, Tally), Tallies),
    findall(Type, ( member(Tally, Tallies), is_subject(Tallies, Tally), arg(3, Tally, Type) ), Subjects),
    distances(Subjects, Relations, 0, [], Distances),
    maplist(column(Tallies, Relations, Traits, Distances), Tallies, Columns).

%   tally(Name/Arity, Position, Type, Side, Counts): Counts has Value-Count pairs.
tally(Module, Examples, Targets, Relations, Traits, tally(Name/Arity, Position, Type, Side, Counts)) :-
    (   member(relation(Name, Types, _), Targets),
        Side = head
    ;   member(relation(Name, Types, _, Kind), Relations),
        Side = body
    ),
    length(Types, Arity),
    functor(Atom, Name, Arity),
    memberchk(Name/Arity-traits(Categories, Quantities, _), Traits),
    (   Side == head
    ->  Source = ( Examples:pos(Atom) ; Examples:neg(Atom) )
    ;   Kind == (table)
    ->  Source = Module:Atom
    ;   Arity > 0,
        listed_answers(Module:Atom, Answers),
        Source = member(Atom, Answers)
    ),
    nth0(Position, Types, Type),
    (   is_list(Categories), is_list(Quantities), \+ memberchk(Position, Quantities)
    ->  Counts = []
    ;   Index is Position + 1,
        findall(Value, ( Source, arg(Index, Atom, Value) ), Values),
        msort(Values, Sorted),
        clumped(Sorted, Counts)
    ).

listed_answers(Module:Atom, Answers) :-
    bounded_proof(findall(Atom, Module:Atom, All), 300 000, true),
    ground(All),
    sort(All, Answers).

%   What the examples are about: an argument of a target that is no class.
is_subject(Tallies, Tally) :-
    Tally = tally(_, _, _, head, _),
    \+ is_class(Tallies, Tally).

is_class(Tallies, tally(Relation, _, Type, head, Counts)) :-
    length(Counts, Distinct),
    Distinct =< 20,
    forall(member(Value-_, Counts), atomic(Value)),
    member(tally(Relation, _, OtherType, head, Others), Tallies),
    length(Others, More),
    ( OtherType == Type -> More >= 5 * Distinct ; 2 * More >= 3 * Distinct ),
    !.

%   Distances has Type-Steps for the types that relations link to the subjects.
distances([], _, _, Distances, Distances) :-
    !.
distances(Types, Relations, Steps, Known0, Distances) :-
    findall(Type-Steps, member(Type, Types), New),
    append(Known0, New, Known),
    findall(Next, ( member(relation(_, Linked, _, _), Relations), member(Type, Types), memberchk(Type, Linked),
                    member(Next, Linked), Next \== any, \+ memberchk(Next-_, Known) ),
            All),
    sort(All, Further),
    More is Steps + 1,
    distances(Further, Relations, More, Known, Distances).

column(Tallies, Relations, Traits, Distances, Tally, column(Relation, Position, Type, Roles, Values)) :-
    Tally = tally(Relation, Position, Type, _, Counts),
    memberchk(Relation-traits(Categories, Quantities, _), Traits),
    findall(Role,
            (   Role = category,
                declared_or(Categories, Position, is_category(Tallies, Relations, Distances, Tally))
            ;   Role = quantity,
                Counts = [_, _|_],
                forall(member(Value-_, Counts), is_finite(Value)),
                declared_or(Quantities, Position, is_quantity(Tallies, Tally))
            ),
            Roles),
    ( memberchk(quantity, Roles) -> pairs_keys(Counts, Values) ; Values = [] ).

is_finite(Value) :-
    number(Value),
    abs(Value) < inf.

:- meta_predicate declared_or(+, +, 0).

declared_or(Declared, Position, Test) :-
    ( Declared == any -> once(Test) ; memberchk(Position, Declared) ).

is_category(Tallies, _, _, Tally) :-
    Tally = tally(_, _, _, head, _),
    !,
    is_class(Tallies, Tally).
is_category(Tallies, Relations, Distances, Tally) :-
    Tally = tally(Name/Arity, Position, Type, body, Counts),
    Arity > 1,
    facts(Counts, 1, Facts),
    facts(Counts, 2, Shared),
    2 * Shared >= Facts,
    length(Counts, Distinct),
    ( Distinct =< 12 -> true ; \+ forall(member(Value-_, Counts), number(Value)) ),
    length(Types, Arity),
    memberchk(relation(Name, Types, _, _), Relations),
    (   Type \== any,
        nth0(_, Types, Nearer),
        memberchk(Nearer-Steps, Distances),
        memberchk(Type-Further, Distances),
        Further > Steps
    ->  true
    ;   % Numbers and rules give different things one type, so only the counts can tell.
        ( Type == any -> true ; \+ \+ ( member(tally(_, _, Type, _, Some), Tallies), Some = [Least-_|_], number(Least) ) ),
        Position > 0,
        member(tally(Name/Arity, _, _, _, Others), Tallies),
        length(Others, More),
        More >= 2 * Distinct,
        \+ names_things(Tallies, Tally)
    ).

facts(Counts, Least, Facts) :-
    findall(Count, ( member(_-Count, Counts), Count >= Least ), Frequent),
    sum_list(Frequent, Facts).

is_quantity(Tallies, Tally) :-
    Tally = tally(_/Arity, Position, _, Side, Counts),
    Counts = [_, _, _|_],
    ( Side == body -> Arity > 1, Position > 0 ; true ),
    \+ ( forall(member(Value-_, Counts), integer(Value)), names_things(Tallies, Tally) ).

%   Some relation or target is about its values. Ages may be among the numbers that name a
%   thousand people, but few of those people are then ages, and they count from near 0.
names_things(Tallies, tally(_, _, Type, body, _)) :-
    atom(Type),
    Type \== any,
    Subject = tally(_, _, Type, head, _),
    member(Subject, Tallies),
    is_subject(Tallies, Subject),
    !.
names_things(Tallies, Tally) :-
    Tally = tally(_, _, _, _, Counts),
    pairs_keys(Counts, Values),
    member(Other, Tallies),
    Other = tally(_, Position, _, Side, Firsts),
    ( Side == body -> Position =:= 0 ; is_subject(Tallies, Other) ),
    Other \== Tally,
    pairs_keys(Firsts, Things),
    ord_intersection(Things, Values, Both),
    maplist(length, [Things, Values, Both], [Described, Count, Common]),
    (   maplist(integer, Values)
    ->  (   10 * Common >= 9 * Described,
            2 * Common >= Count
        ;   Common =:= Count,
            Things = [Least|_],
            last(Things, Greatest),
            maplist(integer, [Least, Greatest]),
            Greatest < 2 * Least
        )
    ;   2 * Common > min(Described, Count)
    ),
    !.
