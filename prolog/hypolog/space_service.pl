:- module(hypolog_space_service,
          [ next_literals/5,            % +HeadTypes, +Vocabulary, +Options, +Paths, -LiteralLists
            irreducible_numbers/2       % +Conjunctions, -Numbers
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [last/2, member/2, nth0/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(generality, [irreducible/1]).
:- use_module(language, [new_language/4]).
:- use_module(refinement, [draft_body/2, empty_draft/2, refinements/3]).

/** <module> Refinement and reduction for Python's version spaces

Nothing is kept between calls. A _path_ names a draft by the position, from 0,
of each child on the way to it.
*/

%!  next_literals(+HeadTypes, +Vocabulary, +Options, +Paths, -LiteralLists) is det.
%
%   For each of Paths, which are sorted and of one length, the literal that each
%   child adds, as `[Number|Variables]`. Vocabulary has the argument types of
%   each relation, which goes by its number.

next_literals(HeadTypes, Vocabulary, Options, Paths, LiteralLists) :-
    findall(relation(Number, Types, any, table), nth0(Number, Vocabulary, Types), Relations),
    new_language(relation(target, HeadTypes, any), Relations, Options, Language),
    empty_draft(Language, Root),
    findall(Literals,
            ( children_at(Paths, Language, Root, Children), maplist(last_literal, Children, Literals) ),
            LiteralLists).

children_at(Paths, Language, Draft, Found) :-
    refinements(Language, Draft, Children),
    (   Paths == [[]]
    ->  Found = Children
    ;   findall(Position-Rest, member([Position|Rest], Paths), Steps),
        group_pairs_by_key(Steps, Groups),
        member(Position-Rests, Groups),
        nth0(Position, Children, Child),
        children_at(Rests, Language, Child, Found)
    ).

last_literal(Draft, [Number|Variables]) :-
    draft_body(Draft, Literals),
    last(Literals, lit(Number, Variables)).

%!  irreducible_numbers(+Conjunctions, -Numbers) is det.

irreducible_numbers(Conjunctions, Numbers) :-
    findall(Number, ( nth0(Number, Conjunctions, Conjunction), irreducible(Conjunction) ), Numbers).
