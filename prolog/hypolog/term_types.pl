:- module(hypolog_term_types,
          [ term_types/4,               % +Declared, +Atoms, -Typed, -Symbols
            term_symbol/4,              % +Symbols, +Term, -Symbol, -Parts
            ends_terms/2                % +Symbols, +Constant
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [member/2, nth1/3, same_length/2]).
:- use_module(library(pairs), [pairs_keys/2]).

/** <module> The types of the terms in some atoms

A _slot_ is an argument of a relation or of a constructor. Two slots have one
type if they are declared so, or hold the same constructor or constant, or both
hold numbers. A symbol is

    symbol(Functor, Type, PartTypes)

where Functor is the name of a constructor, or a constant if PartTypes is [].
*/

%!  term_types(+Declared, +Atoms, -Typed, -Symbols) is det.
%
%   Declared are relation(Name, Types, ...) terms, and Atoms are ground atoms of
%   them. A type is a declared name, `any`, inferred(Number, Word) or unbound.
%   Typed are the same relations with the last two kinds worked out anew, since
%   terms link slots that share no whole value. Symbols are those of Atoms. A
%   numbered variable in Atoms links its slots, and is no symbol.

term_types(Declared, Atoms, Typed, Symbols) :-
    all_links(Declared, Atoms, Links),
    findall(Node-_, ( member(A-B, Links), ( Node = A ; Node = B ) ), Nodes0),
    sort(1, @<, Nodes0, Nodes),
    ord_list_to_assoc(Nodes, Classes),
    maplist(join(Classes), Links),
    name_declared(Nodes),
    maplist(keep_inferred, Nodes),
    name_others(Nodes, 1),
    maplist(retyped(Classes), Declared, Typed),
    pairs_keys(Nodes, Keys),
    findall(Symbol, ( member(symbol(Functor, Arity), Keys), symbol(Classes, Functor, Arity, Symbol) ), Symbols).

all_links(Declared, Atoms, Links) :-
    trie_new(Seen),
    findall(Link, ( seen_link(Declared, Atoms, Link), trie_insert(Seen, Link) ), Found),
    findall(Link, ( member(Link, Found) ; usual_link(Found, Link) ), Links).

seen_link(Declared, _, argument(Name, Arity, Position)-type(Type)) :-
    member(Relation, Declared),
    arg(1, Relation, Name),
    arg(2, Relation, Types),
    length(Types, Arity),
    nth1(Position, Types, Type),
    nonvar(Type),
    Type \== any.
seen_link(_, Atoms, Link) :-
    member(Atom, Atoms),
    compound(Atom),
    functor(Atom, Name, Arity),
    arg(Position, Atom, Value),
    value_link(argument(Name, Arity, Position), Value, Link).

value_link(Slot, Value, Link) :-
    (   Value = '$VAR'(Number)
    ->  Link = Slot-variable(Number)
    ;   compound(Value),
        compound_name_arity(Value, Functor, Arity),
        Arity > 0
    ->  (   Link = Slot-symbol(Functor, Arity)
        ;   arg(Position, Value, Part),
            value_link(part(Functor, Arity, Position), Part, Link)
        )
    ;   Link = Slot-symbol(Value, 0)
    ).

%   What a few small examples may not show yet.
usual_link(Found, Link) :-
    member(Functor/Arity-End, ['[|]'/2-[], s/1-0]),
    memberchk(_-symbol(Functor, Arity), Found),
    member(Other, [symbol(End, 0), part(Functor, Arity, Arity)]),
    Link = symbol(Functor, Arity)-Other.
usual_link(Found, symbol(Number, 0)-numbers) :-
    ( memberchk(_-symbol(s, 1), Found) -> Peano = 0 ; Peano = none ),
    member(_-symbol(Number, 0), Found),
    number(Number),
    Number \== Peano.

join(Classes, A-B) :-
    get_assoc(A, Classes, Class),
    get_assoc(B, Classes, Class).

%   A class with two declared names, as the heads of two kinds of list, is `any`.
name_declared(Nodes) :-
    declared_classes(Nodes, Named),
    maplist(declared_name(Named), Named, Names),
    maplist(take_name, Named, Names).

declared_classes([], []).
declared_classes([Node-Class|Nodes], Named) :-
    (   Node = type(Name),
        atom(Name)
    ->  Named = [Name-Class|More]
    ;   Named = More
    ),
    declared_classes(Nodes, More).

declared_name(Named, Own-Class, Name) :-
    (   member(Other-Same, Named),
        Same == Class,
        Other \== Own
    ->  Name = any
    ;   Name = Own
    ).

take_name(_-Name, Name).

keep_inferred(Node-Class) :-
    ignore(Node = type(Class)).

name_others([], _).
name_others([_-Class|Nodes], Number) :-
    ignore(Class = inferred(terms(Number), '')),
    Next is Number + 1,
    name_others(Nodes, Next).

retyped(Classes, Relation0, Relation) :-
    Relation0 =.. [relation, Name, Types0|Rest],
    length(Types0, Arity),
    findall(Type, ( nth1(Position, Types0, Old), new_type(Classes, argument(Name, Arity, Position), Old, Type) ), Types),
    Relation =.. [relation, Name, Types|Rest].

new_type(Classes, Slot, Old, Type) :-
    (   atom(Old)
    ->  Type = Old
    ;   slot_type(Classes, Slot, Type)
    ).

slot_type(Classes, Slot, Type) :-
    ( get_assoc(Slot, Classes, Class) -> Type = Class ; Type = any ).

symbol(Classes, Functor, Arity, symbol(Functor, Type, Parts)) :-
    slot_type(Classes, symbol(Functor, Arity), Type),
    findall(Part, ( between(1, Arity, Position), slot_type(Classes, part(Functor, Arity, Position), Part) ), Parts).

%!  term_symbol(+Symbols, +Term, -Symbol, -Parts) is det.
%
%   Symbol is at the top of Term. One that is not in Symbols has the type `any`.

term_symbol(Symbols, Term, Symbol, Parts) :-
    (   compound(Term),
        compound_name_arguments(Term, Functor, Parts),
        Parts \== []
    ->  true
    ;   Functor = Term,
        Parts = []
    ),
    same_length(Parts, Types),
    Symbol = symbol(Functor, Type, Types),
    ( memberchk(Symbol, Symbols) -> true ; maplist(=(any), [Type|Types]) ).

%!  ends_terms(+Symbols, +Constant) is semidet.
%
%   Constant is where the terms of a recursive type end, as [] and 0.

ends_terms(_, Constant) :-
    Constant == [],
    !.
ends_terms(Symbols, Constant) :-
    Constant == 0,
    !,
    memberchk(symbol(s, _, [_]), Symbols).
ends_terms(Symbols, Constant) :-
    memberchk(symbol(Constant, Type, []), Symbols),
    Type \== any,
    member(symbol(Functor, Type, Parts), Symbols),
    \+ memberchk(Functor, ['[|]', s]),
    memberchk(Type, Parts),
    \+ ( member(symbol(Other, Type, []), Symbols), Other \== Constant ),
    !.
