:- module(hypolog_unlabelled,
          [ add_unlabelled/6            % +Module, +Examples, +Target, +Relations, +Most, -Instances
          ]).
:- use_module(library(apply), [foldl/4, foldl/5]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(random), [random_between/3]).

/** <module> Instances of a target that stand in for negative examples

With positives alone, the share of all instances that a program covers tells how
general it is. An instance takes each argument from the values of its type.
*/

%!  add_unlabelled(+Module, +Examples, +Target, +Relations, +Most, -Instances) is det.
%
%   Target has so many Instances. Make up to Most of them, drawn at random from
%   those that are not positives, the only negatives in the module Examples.

add_unlabelled(Module, Examples, relation(Name, Types, _), Relations, Most, Instances) :-
    length(Types, Arity),
    functor(Atom, Name, Arity),
    retractall(Examples:neg(Atom)),
    findall(Values, ( nth1(Position, Types, Type), domain(Module, Examples:pos(Atom), Types, Relations, Position, Type, Values) ),
            Domains),
    foldl(times_size, Domains, 1, Instances),
    trie_new(Known),
    forall(Examples:pos(Atom), trie_update(Known, Atom, true)),
    set_random(seed(1)),
    forall(( drawn(Instances, Most, Index),
             foldl(digit, Domains, Arguments, Index, _),
             Instance =.. [Name|Arguments],
             \+ trie_lookup(Known, Instance, _),
             trie_insert(Known, Instance, true)
           ),
           assertz(Examples:neg(Instance))).

domain(Module, Examples:pos(Atom), Types, Relations, Position, Type, Array) :-
    findall(Value,
            (   nth1(Other, Types, Same),
                ( Type == any -> Other =:= Position ; Same == Type ),
                Examples:pos(Atom),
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
