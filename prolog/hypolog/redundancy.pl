:- module(hypolog_redundancy,
          [ no_debts/1,                 % -Debts
            update_debts/8,             % +Round, +Known, +Literal, +Choice, +Cover, +Parts, +Debts0, -Debts
            due_debt/4,                 % +Round, +Draft, +Debts, -Variables
            forces_equality/2           % +Round, +Draft
          ]).
:- use_module(library(apply), [exclude/3, foldl/4]).
:- use_module(library(lists), [member/2, nth0/3, nth1/3]).
:- use_module(language).
:- use_module(refinement).
:- use_module(sample).
:- use_module(tables).
:- set_prolog_flag(optimise, true).

/** <module> What a clause must do, or avoid, to become a minimal one

A _debt_ is a bit set of variables whose literals could be dropped without
letting in a negative example. Every minimal clause that extends the draft has
one more literal with one of those variables. In debts(Loose, Idle),

  - Loose has the new variables of each literal that every negative binding
    survived, and
  - Idle has each independent part of the body that never removed a negative.
*/

%!  no_debts(-Debts) is det.

no_debts(debts([], [])).

%!  update_debts(+Round, +Known, +Literal, +Choice, +Cover, +Parts, +Debts0, -Debts) is det.
%
%   A draft with Known variables, Cover and Debts0 took Choice. That added
%   Literal, and left the bindings Parts.

update_debts(Round, Known, lit(_, Arguments), choice(_, _, _, ChildCover, Kind, _), Cover,
             [part(Variables, _)|_], debts(Loose0, Idle0), debts(Loose, Idle)) :-
    variable_mask(Arguments, Touched),
    New is Touched >> Known << Known,
    exclude(overlaps(Touched), Loose0, Loose1),
    (   New =\= 0,
        arg(1, Kind, idle)
    ->  Loose = [New|Loose1]
    ;   Loose = Loose1
    ),
    variable_mask(Variables, Part),
    exclude(overlaps(Part), Idle0, Idle1),
    foldl(union, Idle0, New, Unproductive),
    get_dict(negatives, Round, Negatives),
    (   Part =\= 0,
        Part /\ \Unproductive =:= 0,
        (Cover xor ChildCover) /\ Negatives =:= 0
    ->  Idle = [Part|Idle1]
    ;   Idle = Idle1
    ).

overlaps(Mask1, Mask2) :-
    Mask1 /\ Mask2 =\= 0.

union(Mask1, Mask2, Mask) :-
    Mask is Mask1 \/ Mask2.

%!  due_debt(+Round, +Draft, +Debts, -Variables) is nondet.
%
%   Variables is a debt whose literals the language does not need either.

due_debt(Round, Draft, debts(Loose, Idle), Variables) :-
    get_dict(keep_redundant, Round, false),
    ( member(Variables, Loose) ; member(Variables, Idle) ),
    draft_body(Draft, Body),
    variables_used(Body, Variables, 0, Inside, 0, Outside),
    get_dict(language, Round, Language),
    get_dict(required, Language, Required),
    Inside /\ Required /\ \Outside =:= 0,
    get_dict(arity, Language, Arity),
    get_dict(head_inputs, Language, Inputs),
    Inside /\ ((1 << Arity) - 1) /\ \Inputs =:= 0.

variables_used([], _, Inside, Inside, Outside, Outside).
variables_used([lit(_, Arguments)|Body], Debt, Inside0, Inside, Outside0, Outside) :-
    variable_mask(Arguments, Mask),
    (   overlaps(Mask, Debt)
    ->  Inside1 is Inside0 \/ Mask,
        variables_used(Body, Debt, Inside1, Inside, Outside0, Outside)
    ;   Outside1 is Outside0 \/ Mask,
        variables_used(Body, Debt, Inside0, Inside, Outside1, Outside)
    ).

%!  forces_equality(+Round, +Draft) is semidet.
%
%   The last literal of Draft makes two variables equal, as a second age of one
%   person does, and a smaller clause of the language has one variable for both.

forces_equality(Round, Draft) :-
    get_dict(keep_redundant, Round, false),
    last_literal(Draft, lit(Name, Arguments)),
    atom(Name),
    draft_body(Draft, Body),
    member(lit(Name, Others), Body),
    Others \== Arguments,
    length(Arguments, Arity),
    length(Others, Arity),
    findall(Position, ( nth1(Position, Arguments, Same), nth1(Position, Others, Same) ), Key),
    nth1(Position, Arguments, Variable),
    nth1(Position, Others, Other),
    Variable \== Other,
    get_dict(language, Round, Language),
    get_dict(sample, Round, Sample),
    sample_module(Sample, Module),
    language_test(Language, determines(Name, Arity, Key, Position),
                  determines(Module, Name/Arity, Key, Position)),
    mergeable(Language, Module, Draft, Variable, Other),
    !.

mergeable(Language, Module, Draft, Variable, Other) :-
    get_dict(arity, Language, Arity),
    max(Variable, Other) >= Arity,
    ( min(Variable, Other) >= Arity -> true ; get_dict(banned, Language, []) ),
    (   get_dict(repeated_variables, Language, true)
    ->  true
    ;   draft_types(Draft, Types),
        nth0(Variable, Types, Type),
        language_test(Language, never_twice(Type), \+ may_hold_twice(Language, Module, Type))
    ).

%   Then two variables for one value are the only way to write that fact.
may_hold_twice(Language, Module, Type) :-
    get_dict(relations, Language, Relations),
    member(relation(Name, Types, _, Kind), Relations),
    nth1(First, Types, FirstType),
    nth1(Second, Types, SecondType),
    First < Second,
    compatible_types(Type, FirstType),
    compatible_types(Type, SecondType),
    length(Types, Arity),
    ( Kind == computed ; repeats_value(Module, Name/Arity, First, Second) ).
