:- module(hypolog_joining,
          [ joining_choices/4,          % +Round, +Draft, +Choices, -Needed
            openers_first/2             % +Choices, -Ordered
          ]).
:- use_module(library(apply), [include/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, member/2, nth0/3, select/3]).
:- use_module(language).
:- use_module(parts, [pieces/3]).
:- use_module(refinement).
:- set_prolog_flag(optimise, true).

/** <module> Parts that fall into pieces while they grow

Where literals need inputs, some parts can only be made by starting a second piece
(parts.pl) and joining it later. The search brings all the variables first and joins
them next, so that it does not meet each piece with each version of another.
*/

%!  joining_choices(+Round, +Draft, +Choices, -Needed) is det.
%
%   Every part that extends Draft has one of Needed, which are among Choices.

joining_choices(Round, Draft, Choices, Needed) :-
    get_dict(language, Round, Language),
    pieces(Language, Draft, Pieces),
    include(is_needed(Language, Draft, Pieces), Choices, Needed).

is_needed(Language, Draft, Pieces, choice(_, Literal, Template, _, _, _)) :-
    (   Template = template([_|_], _, _, _)
    ->  with_literal(Draft, Literal, Template, Child),
        pieces(Language, Child, Own),
        draft_types(Child, Types),
        ( Own = [_] -> true ; language_test(Language, joins(Types, Own), may_join(Language, Types, Own)) )
    ;   Pieces = [Piece, _|_],
        \+ enables(Draft, Template)
    ->  Literal = lit(_, Arguments),
        variable_mask(Arguments, Mask),
        get_dict(head_inputs, Language, Inputs),
        Mask /\ Piece =\= 0,
        Mask /\ \Piece /\ \Inputs =\= 0
    ;   true
    ).

%   The types of the variables allow it, with those that there is still room for.
may_join(Language, Types, Pieces) :-
    _{max_variables: Most, arity: Arity, head_inputs: Inputs} :< Language,
    length(Types, Count),
    Room is Most - Count + Arity - popcount(Inputs),
    maplist(piece_types(Types), Pieces, [First|Others]),
    absorbs(First, Others, Language, Room).

piece_types(Types, Piece, Own) :-
    findall(Type, ( nth0(Variable, Types, Type), getbit(Piece, Variable) =:= 1 ), Own).

absorbs(_, [], _, _) :-
    !.
absorbs(Types, Pieces, Language, Room) :-
    select(Piece, Pieces, Others),
    member(From, Types),
    member(To, Piece),
    leads_to(Language, Room, From, To),
    !,
    append(Piece, Types, All),
    absorbs(All, Others, Language, Room).

leads_to(Language, Room, From, To) :-
    language_test(Language, leads_to(Room, From, To), has_path(Language, Room, From, To)).

has_path(Language, Room, From, To) :-
    language_memo(Language, beside(From), Beside, types_beside(Language, From, Beside)),
    member(Type, Beside),
    (   compatible_types(Type, To)
    ;   Room > 0,
        Less is Room - 1,
        ( Type = exactly(Next) -> true ; Next = Type ),
        ( has_untyped(Language) -> true ; leads_to(Language, Less, Next, To) )
    ).

types_beside(Language, From, Beside) :-
    get_dict(relations, Language, Relations),
    findall(Other,
            ( member(relation(_, Types, _, _), Relations),
              select(Type, Types, Others),
              compatible_types(Type, From),
              member(Other, Others)
            ),
            All),
    sort(All, Beside).

has_untyped(Language) :-
    _{relations: Relations, head_types: HeadTypes} :< Language,
    ( Types = HeadTypes ; member(relation(_, Types, _, _), Relations) ),
    memberchk(any, Types).

%!  openers_first(+Choices, -Ordered) is det.

openers_first(Choices, Ordered) :-
    partition(brings_variables, Choices, Openers, Tests),
    append(Openers, Tests, Ordered).

brings_variables(choice(_, _, template([_|_], _, _, _), _, _, _)).
