:- module(hypolog_unlabelled,
          [ unlabelled/6                % +Module, +Examples, +Target, +Relations, +Most, -Drawn
          ]).
:- use_module(library(apply), [foldl/4, foldl/5]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(random), [random_between/3]).

/** <module> Instances of a target that have no label

With positives alone, the share of all instances that a program covers tells how
general it is. An instance takes each argument from the values of its type.
*/

%!  unlabelled(+Module, +Examples, +Target, +Relations, +Most, -Drawn) is det.
%
%   Drawn is Instances-Atoms. Target has so many Instances, and Atoms are up to
%   Most of them, drawn at random, that are not in the module Examples.

unlabelled(Module, Examples, relation(Name, Types, _), Relations, Most, Instances-Atoms) :-
    length(Types, Arity),
    functor(Atom, Name, Arity),
    Labelled = ( Examples:pos(Atom) ; Examples:neg(Atom) ),
    findall(Values, ( nth1(Position, Types, Type), domain(Module, Atom-Labelled, Types, Relations, Position, Type, Values) ),
            Domains),
    foldl(times_size, Domains, 1, Instances),
    trie_new(Known),
    forall(Labelled, trie_update(Known, Atom, true)),
    set_random(seed(1)),
    findall(Instance,
            ( drawn(Instances, Most, Index),
              foldl(digit, Domains, Arguments, Index, _),
              Instance =.. [Name|Arguments],
              \+ trie_lookup(Known, Instance, _),
              trie_insert(Known, Instance, true)
            ),
            Atoms).

domain(Module, Atom-Labelled, Types, Relations, Position, Type, Array) :-
    findall(Value,
            (   nth1(Other, Types, Same),
                ( Type == any -> Other =:= Position ; Same == Type ),
                call(Labelled),
                arg(Other, Atom, Value)
            ;   member(relation(Name, Own, _, table), Relations),
                nth1(Other, Own, Same),
                Same == Type,
                length(Own, Arity),
                functor(Fact, Name, Arity),
                call(Module:Fact),
                arg(Other, Fact, Value)
            ),
            All),
    sort(All, Values),
    compound_name_arguments(Array, values, Values).

times_size(Array, Product0, Product) :-
    compound_name_arity(Array, _, Size),
    Product is Product0 * Size.

drawn(Instances, Most, Index) :-
    Last is Instances - 1,
    (   Instances =< Most
    ->  between(0, Last, Index)
    ;   between(1, Most, _),
        random_between(0, Last, Index)
    ).

digit(Array, Value, Number, Rest) :-
    compound_name_arity(Array, _, Size),
    divmod(Number, Size, Rest, Offset),
    Position is Offset + 1,
    arg(Position, Array, Value).
