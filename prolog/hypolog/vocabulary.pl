:- module(hypolog_vocabulary,
          [ vocabulary/7                % +Module, +Examples, +Heads, +Body, -Targets, -Relations, -Undefined
          ]).
:- use_module(library(apply), [include/3, maplist/2, maplist/3, maplist/4, partition/4]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(tables).

/** <module> From declared relations to those that a clause may use

A declaration is signature(Name, Arity, Types, Modes), where `any` stands for
types or modes that are not declared. Missing types are inferred: two argument
positions have one type if a chain of shared values links them. Variables in
positions of different types could never be equal, so this loses no clause that
covers anything. A type that is inferred is inferred(Number, Word), with a word
for its variables, or '' if its values suggest none.
*/

%!  vocabulary(+Module, +Examples, +Heads, +Body, -Targets, -Relations, -Undefined) is det.
%
%   Heads and Body are signatures, and Module and Examples hold the background and
%   the examples. Targets and Relations are as new_language/4 takes them.
%   Undefined are the signatures of Body that Module knows nothing about. Those,
%   and relations that have no clauses, are left out.

vocabulary(Module, Examples, Heads, Body, Targets, Relations, Undefined) :-
    partition(is_defined(Module), Body, Defined, Undefined),
    include(may_hold(Module), Defined, Usable),
    maplist(body_relation(Module), Usable, Relations, BodySources),
    maplist(head_relation(Examples), Heads, Targets, HeadSources),
    append(HeadSources, BodySources, Sources),
    infer_types(Sources).

is_defined(Module, signature(Name, Arity, _, _)) :-
    functor(Head, Name, Arity),
    predicate_property(Module:Head, defined).

may_hold(Module, signature(Name, Arity, _, _)) :-
    functor(Head, Name, Arity),
    \+ ( predicate_property(Module:Head, dynamic), predicate_property(Module:Head, number_of_clauses(0)) ).

%   A source is values(Types, Atom, Goal), where Goal enumerates Atom.
body_relation(Module, signature(Name, Arity, Declared, Modes), relation(Name, Types, Modes, Kind), Source) :-
    functor(Atom, Name, Arity),
    known_types(Declared, Arity, Types),
    (   is_table(Module, Name/Arity)
    ->  Kind = (table),
        Source = values(Types, Atom, Module:Atom)
    ;   Kind = computed,
        Source = values(Types, Atom, fail)
    ).

head_relation(Examples, signature(Name, Arity, Declared, Modes), relation(Name, Types, Modes),
              values(Types, Atom, ( Examples:pos(Atom) ; Examples:neg(Atom) ))) :-
    functor(Atom, Name, Arity),
    known_types(Declared, Arity, Types).

known_types(any, Arity, Types) :-
    !,
    length(Types, Arity).
known_types(Types, _, Types).

infer_types(Sources) :-
    findall(x, ( member(values(Types, _, _), Sources), \+ ground(Types) ), [_|_]),
    !,
    positions(Sources, Positions),
    link_positions(Positions),
    (   member(position(Type, _, _, _), Positions),
        nonvar(Type)
    ->  maplist(adopt_declared(Positions), Positions)
    ;   name_classes(Positions, 1)
    ).
infer_types(_).

%   position(Type, Class, Value, Goal): linked positions share the variable Class.
positions([], []).
positions([values(Types, Atom, Goal)|Sources], Positions) :-
    source_positions(Types, 1, Atom, Goal, Positions, More),
    positions(Sources, More).

source_positions([], _, _, _, Positions, Positions).
source_positions([Type|Types], Index, Atom, Goal, [position(Type, _, Value, Goal)|Positions], Tail) :-
    arg(Index, Atom, Value),
    Next is Index + 1,
    source_positions(Types, Next, Atom, Goal, Positions, Tail).

link_positions(Positions) :-
    trie_new(FirstSeen),
    findall(Index-Earlier, distinct_link(Positions, FirstSeen, Index, Earlier), Links),
    maplist(link(Positions), Links).

distinct_link(Positions, FirstSeen, Index, Earlier) :-
    nth1(Index, Positions, position(_, _, Value, Goal)),
    trie_new(Linked),
    call(Goal),
    (   trie_lookup(FirstSeen, Value, Earlier)
    ->  Earlier \== Index,
        trie_insert(Linked, Earlier)
    ;   trie_insert(FirstSeen, Value, Index),
        fail
    ).

link(Positions, Index-Earlier) :-
    nth1(Index, Positions, position(_, Class, _, _)),
    nth1(Earlier, Positions, position(_, Class, _, _)).

adopt_declared(Positions, position(Type, Class, _, _)) :-
    findall(Other, ( member(position(Other, Same, _, _), Positions), Same == Class, atom(Other), Other \== any ), Found),
    sort(Found, Declared),
    (   nonvar(Type)
    ->  true
    ;   Declared = [Only]
    ->  Type = Only
    ;   Type = any
    ).

name_classes([], _).
name_classes([Position|Positions], Number) :-
    Position = position(Type, Class, _, Goal),
    (   Goal == fail
    ->  Type = any
    ;   var(Class)
    ->  class_word([Position|Positions], Class, Word),
        Class = inferred(Number, Word),
        Type = Class
    ;   Type = Class
    ),
    Next is Number + 1,
    name_classes(Positions, Next).

%   The values car1, car2 and car_13 suggest the word `car`.
class_word(Positions, Class, Word) :-
    findall(Stem, ( member(position(_, Same, Value, Goal), Positions), Same == Class,
                    once(findnsols(20, Value, Goal, Values)), member(Some, Values), stem(Some, Stem) ),
            Stems),
    (   sort(Stems, [Only])
    ->  Word = Only
    ;   Word = ''
    ).

stem(Value, Stem) :-
    (   atom(Value),
        split_string(Value, "0123456789_", "", [First, _|_])
    ->  atom_string(Stem, First)
    ;   Stem = ''
    ).
