:- module(hypolog_redundancy,
          [ update_debts/6,             % +Round, +Known, +Parent, +Choice, +Child, -Debts
            due_debt/4,                 % +Round, +Draft, +Debts, -Variables
            forces_equality/2           % +Round, +Draft
          ]).
:- use_module(library(lists), [member/2, nth0/3, nth1/3]).
:- use_module(bindings).
:- use_module(language).
:- use_module(refinement).
:- use_module(round).
:- use_module(masks).
:- use_module(sample).
:- use_module(tables).
:- set_prolog_flag(optimise, true).

/** <module> What a clause must do, or avoid, to become a minimal one

A _debt_ is a bit set of variables whose literals say nothing, in the negative
examples, about the other variables: dropping them would let no negative in.
Every minimal clause that extends the draft has one more literal with one of
those variables.
*/

%!  update_debts(+Round, +Known, +Parent, +Choice, +Child, -Debts) is det.
%
%   The node Parent, which has Known variables, took Choice and became Child,
%   whose debts are Debts. See nodes.pl for nodes.

update_debts(Round, Known, Parent, choice(_, _, _, _, Kind, _), Child, Debts) :-
    Parent = node(_, _, _, Debts0, _),
    Child = node(Draft, _, _, _, _),
    last_literal(Draft, lit(_, Arguments)),
    variable_mask(Arguments, Touched),
    New is Touched >> Known << Known,
    arg(1, Kind, Effect),
    carried_debts(Debts0, step(Touched, New, Effect), Round, Parent, Child, Carried),
    (   New =\= 0,
        Effect == idle
    ->  Debts = [New|Carried]
    ;   Debts = Carried
    ).

carried_debts([], _, _, _, _, []).
carried_debts([Debt0|Debts0], Step, Round, Parent, Child, Debts) :-
    Step = step(Touched, New, Effect),
    Debt is Debt0 \/ New,
    (   \+ overlaps(Debt0, Touched)
    ->  Debts = [Debt0|More]
    ;   ( Effect == idle ; others_unchanged(Round, Debt, Parent, Child) )
    ->  Debts = [Debt|More]
    ;   Debts = More
    ),
    carried_debts(Debts0, Step, Round, Parent, Child, More).

%   The literals of Debt reach the rest of the body only through their border.
others_unchanged(Round, Debt, node(_, Cover0, Bindings0, _, _), node(Draft, Cover, Bindings, _, _)) :-
    get_dict(negatives, Round, Negatives),
    Covered is Cover /\ Negatives,
    Cover0 /\ Negatives =:= Covered,
    draft_body(Draft, Body),
    variables_used(Body, Debt, 0, Inside, 0, _),
    get_dict(language, Round, Language),
    get_dict(arity, Language, Arity),
    Last is msb(Inside),
    findall(Variable, ( between(Arity, Last, Variable), getbit(Inside /\ \Debt, Variable) =:= 1 ), Border),
    binding_context(Round, Cover, Context),
    scope_tuples(Context, Border, Bindings0, Before),
    scope_tuples(Context, Border, Bindings, After),
    count_bindings(Before, Covered, Count),
    count_bindings(After, Covered, Count).

overlaps(Mask1, Mask2) :-
    Mask1 /\ Mask2 =\= 0.

%!  due_debt(+Round, +Draft, +Debts, -Variables) is nondet.
%
%   Variables is a debt whose literals the language does not need either.

due_debt(Round, Draft, Debts, Variables) :-
    get_dict(keep_redundant, Round, false),
    member(Variables, Debts),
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
