:- module(hypolog_goal_literals,
          [ goal_literal/5,             % +Search, +Stage, +Items, -Step, -Outcome
            is_base_case/1,             % +Search
            helper_goal/3               % +Name, +Arguments, -Goal
          ]).
:- use_module(library(apply), [maplist/2, maplist/3, maplist/5]).
:- use_module(library(lists), [append/3, member/2, nth1/3, sum_list/2]).
:- autoload(library(terms), [same_functor/2]).
:- use_module(evidence).
:- use_module(knowledge).
:- use_module(language, [compatible_types/2]).
:- use_module(memo).
:- use_module(proof).
:- use_module(signature).
:- use_module(term_types).
:- set_prolog_flag(optimise, true).

/** <module> The literals that keep a clause covering one ground goal

They are read off the values that the variables have in the goal, and so no
literal that is false there is ever made. Each variable is an

    item(Number, Type, Value, Term, Origin, Ready)

Term is what the variable is in the folded clause (term_relations.pl). Origin is
`head`, `built`, or the kind of relation that gave it: `table` or `computed`.
Ready is `true` if it is bound by now when the clause runs. A step is

    step(Rank, Cost, Meaning, Arguments, NewTypes)

with Arguments as in language.pl. Meaning is `same`, split(Functor), built(Functor)
or call(Kind, Name, Modes). Steps are to be tried by Rank. Then the head is done
before the first call, and a term is built just before it is used.

With the operator `shapiro`, parts and outputs are always new variables, and any
two variables may be unified later.
*/

%!  goal_literal(+Search, +Stage, +Items, -Step, -Outcome) is nondet.
%
%   Stage is stage(Room, Wish, Head): the cost that is left to spend, the wish of
%   target_answer/4, and the folded head. Outcome is NewValues-Unsure.

goal_literal(Search, _, Items, step(1, 1, same, [First, Second], []), []-[]) :-
    append(_, [item(First, Type, Value, Term, _, _)|Later], Items),
    member(item(Second, OtherType, Value, Other, _, _), Later),
    (   get_dict(operator, Search, shapiro)
    ->  Term \== Other
    ;   get_dict(arity, Search, Arity),
        Second < Arity
    ),
    compatible_types(Type, OtherType).
goal_literal(Search, stage(Room, _, _), Items, step(2, Cost, split(Functor), [Whole|Arguments], Types), Values-[]) :-
    member(item(Whole, _, Value, Term, Origin, _), Items),
    var(Term),
    get_dict(symbols, Search, Symbols),
    term_symbol(Symbols, Value, symbol(Functor, _, PartTypes), Parts),
    ( Parts == [] -> constant_cost(Search, Whole, Origin, Value, Cost) ; Cost = 1 ),
    Cost =< Room,
    old_items(Search, Items, Old),
    outputs(Parts, PartTypes, Old, Arguments, Terms, [], New),
    new_variables(New, Types, Values),
    is_new_term(Functor, Terms, Old).
goal_literal(Search, Stage, Items, step(Rank, Cost, call(target, Name, Modes), Arguments, Types), Values-Unsure) :-
    get_dict(callable, Search, Callable),
    member(callable(Rank, Order, target(Name, Places, _, Modes)), Callable),
    inputs(Modes, Places, Items, Inputs, Arguments, Given),
    Goal =.. [Name|Given],
    in_order(Order, Search, Stage, Modes, Inputs, Goal),
    call_cost(Order, Search, Stage, Inputs, Cost),
    Stage = stage(Room, Wish, _),
    Left is Room - Cost,
    Left >= 0,
    target_outputs(Search, Left-Wish, Items, call(Goal, Places, Modes, Arguments), New, Unsure),
    new_variables(New, Types, Values).
goal_literal(Search, stage(Room, _, _), Items, step(3, Cost, call(Kind, Name, Modes), Arguments, Types), Values-[]) :-
    get_dict(helpers, Search, Helpers),
    member(helper(Name, Places, Ways, Kind), Helpers),
    member(Modes, Ways),
    helper_cost(Kind, Ways, Modes, Cost),
    Cost =< Room,
    inputs(Modes, Places, Items, Inputs, Arguments, Given),
    ( Kind == computed -> suits_types(Search, Name, Inputs), \+ all_alike(Arguments) ; true ),
    helper_goal(Name, Given, Goal),
    helper_answer(Search, Goal),
    old_items(Search, Items, Old),
    ( Kind == computed -> maplist(place_type(Search), Modes, Places, Given, Known) ; Known = Places ),
    call_outputs(call(Given, Known, Modes, Arguments), Old, New),
    ( New == [] -> true ; Kind == (table) -> true ; Room > Cost ),
    new_variables(New, Types, Values).
goal_literal(Search, _, Items, step(3, 1, call(computed, not(Name), [in, in]), Arguments, []), []-[]) :-
    get_dict(helpers, Search, Helpers),
    member(helper(Name, Places, Ways, computed), Helpers),
    memberchk([in, in], Ways),
    inputs([in, in], Places, Items, _, Arguments, Given),
    maplist(number, Given),
    \+ all_alike(Arguments),
    helper_goal(not(Name), Given, Goal),
    helper_answer(Search, Goal),
    \+ has_opposite(Search, Name, Given).
goal_literal(Search, stage(Room, _, _), Items, step(6, Cost, built(Functor), [-1|Arguments], [Type]), [Value]-[]) :-
    get_dict(constructors, Search, Constructors),
    member(symbol(Functor, Type, Places), Constructors),
    maplist(ready_item(Items), Places, Chosen),
    % The list [X] costs no more than the [] that ends it.
    ( is_first_use(Chosen, Items) -> Cost = 0 ; Cost = 1 ),
    Room > Cost,
    maplist(item_parts, Chosen, Arguments, Parts, Terms),
    is_new_term(Functor, Terms, Items),
    ( Parts == [] -> Value = Functor ; Value =.. [Functor|Parts] ).

is_first_use(Chosen, Items) :-
    member(item(_, _, _, End, built, _), Chosen),
    atomic(End),
    \+ ( member(item(_, _, _, Term, built, _), Items), is_proper_part(End, Term) ).

item_parts(item(Number, _, Value, Term, _, _), Number, Value, Term).

%   A computed relation of three arguments is true of very many, and so is one that
%   is run against the usual direction without a declaration.
helper_cost(table, _, _, 1).
helper_cost(computed, Ways, Modes, Cost) :-
    ( Modes = [_, _, _|_] -> Base = 2 ; Base = 1 ),
    ( Ways = [_, _|_], append(_, [out, _|_], Modes) -> Cost is Base + 1 ; Cost = Base ).

%   A negation is not needed where the background has the opposite comparison.
has_opposite(Search, Name, [First, Second]) :-
    get_dict(helpers, Search, Helpers),
    member(helper(Other, [_, _], _, computed), Helpers),
    forall(member(Pair, [[First, Second], [Second, First], [First, First]]),
           ( helper_goal(Name, Pair, Goal),
             helper_goal(Other, Pair, Opposite),
             ( helper_answer(Search, Goal) -> \+ helper_answer(Search, Opposite) ; helper_answer(Search, Opposite) )
           )).

place_type(Search, Mode, Place, Value, Type) :-
    (   Mode == out,
        Place == any
    ->  get_dict(symbols, Search, Symbols),
        value_type(Symbols, Value, Type)
    ;   Type = Place
    ).

%   Fails for a term such as [1|2], which a relation without types may make.
value_type(Symbols, Value, Type) :-
    term_symbol(Symbols, Value, symbol(_, Type, Places), Parts),
    maplist(value_type(Symbols), Parts, Types),
    maplist(compatible_types, Places, Types).

old_items(Search, Items, Old) :-
    ( get_dict(operator, Search, shapiro) -> Old = [] ; Old = Items ).

%   A constant that does not end a term tends to be a fact learned by heart, unless
%   the theory has had to name words before, as a grammar does.
constant_cost(Search, Number, Origin, Value, Cost) :-
    _{symbols: Symbols, arity: Arity, has_words: HasWords} :< Search,
    (   ends_terms(Symbols, Value) -> Cost = 1
    ;   Number >= Arity, atom(Value), HasWords == true, is_part_type(Symbols, Value) -> Cost = 1
    ;   Number < Arity, memberchk(Value, [0, 1]), is_quantity(Search, Value) -> Cost = 1
    ;   Number >= Arity, Origin == head, \+ number(Value) -> Cost = 2
    ;   Number >= Arity -> Origin == head, Cost = 3
    ;   memberchk(Value, [0, 1]), memberchk(symbol(_, _, [_|_]), Symbols) -> Cost = 3
    ;   ( is_base_case(Search) ; recurs(Search, Number, Value) ) -> Cost = 3
    ).

%   Not an item of a list, nor what may be the key of a table.
is_quantity(Search, Number) :-
    _{symbols: Symbols, helpers: Helpers} :< Search,
    \+ is_part_type(Symbols, Number),
    \+ ( memberchk(helper(_, [_, _|_], _, table), Helpers), \+ memberchk(symbol(_, _, [_|_]), Symbols) ).

%!  is_base_case(+Search) is semidet.
%
%   An argument of the goal ends a term, as in sum([], 0).

is_base_case(Search) :-
    _{goal: Goal, symbols: Symbols} :< Search,
    Goal =.. [_|Arguments],
    member(Argument, Arguments),
    ends_terms(Symbols, Argument),
    !.

%   Several true facts have this argument.
recurs(Search, Number, Value) :-
    _{goal: Goal, knowledge: Knowledge} :< Search,
    same_functor(Goal, Fact),
    Position is Number + 1,
    arg(Position, Fact, Value),
    known_fact(Knowledge, Fact, true),
    Fact \== Goal,
    !.

is_part_type(Symbols, Constant) :-
    memberchk(symbol(Constant, Type, []), Symbols),
    member(symbol(_, _, Parts), Symbols),
    memberchk(Type, Parts).

%   To hand on a larger term than was given, as in even(X) :- odd(s(X)), is short
%   and often true. But it bars the call the other way round, which is the one
%   that makes progress.
call_cost(own, _, _, _, 1) :-
    !.
call_cost(_, Search, stage(_, _, Head), Inputs, Cost) :-
    (   member(item(_, _, _, Term, _, _), Inputs),
        compound(Term),
        \+ ( member(item(_, _, _, _, Origin, _), Inputs), memberchk(Origin, [computed, table]) ),
        get_dict(target, Search, target(_, _, Modes, _)),
        Head =.. [_|Arguments],
        mode_arguments(Modes, in, Arguments, Given),
        \+ is_proper_part(Term, Given)
    ->  Cost = 4
    ;   Cost = 2
    ).

%   Equal terms are one variable, or a clause would have several flat forms.
is_new_term(Functor, Parts, Items) :-
    ( Parts == [] -> Term = Functor ; Term =.. [Functor|Parts] ),
    \+ ( member(item(_, _, _, Other, _, _), Items), Other == Term ).

all_alike([First, Second|Rest]) :-
    nonvar(First),
    maplist(==(First), [Second|Rest]).

%!  helper_goal(+Name, +Arguments, -Goal) is det.
%
%   Name is that of a call in a step. Only a comparison of two numbers is negated.

helper_goal(not(Name), Arguments, \+ Goal) :-
    !,
    helper_goal(Name, Arguments, Goal).
helper_goal(call(Name), Arguments, Goal) :-
    !,
    Goal =.. [call, Name|Arguments].
helper_goal(Name, Arguments, Goal) :-
    Goal =.. [Name|Arguments].

%   Inputs has an item for each input, and `none` for each output.
inputs([], [], _, [], [], []).
inputs([Mode|Modes], [Place|Places], Items, [Input|Inputs], [Argument|Arguments], [Value|Values]) :-
    (   Mode == in
    ->  ready_item(Items, Place, Input),
        Input = item(Argument, _, Value, _, _, _)
    ;   Input = none
    ),
    inputs(Modes, Places, Items, Inputs, Arguments, Values).

ready_item(Items, Place, Item) :-
    Item = item(_, Type, _, _, _, true),
    member(Item, Items),
    compatible_types(Place, Type).

%   Each value goes to a variable that has it already, or to a new one. New has
%   new(Argument, Type, Value), the last first.
outputs([], [], _, [], [], New, New).
outputs([Value|Values], [Place|Places], Old, [Argument|Arguments], [Term|Terms], New0, New) :-
    (   (   member(item(Argument, Type, Value, Term, _, _), Old)
        ;   Old \== [],
            member(new(Argument, Type, Value), New0)
        ),
        compatible_types(Place, Type),
        New1 = New0
    ;   length(New0, Count),
        Argument is -Count - 1,
        New1 = [new(Argument, Place, Value)|New0]
    ),
    outputs(Values, Places, Old, Arguments, Terms, New1, New).

new_variables(New, Types, Values) :-
    new_variables(New, [], Types, [], Values).

new_variables([], Types, Types, Values, Values).
new_variables([new(_, Type, Value)|New], Types0, Types, Values0, Values) :-
    new_variables(New, [Type|Types0], Types, [Value|Values0], Values).

call_outputs(call(Given, Places, Modes, Arguments), Old, New) :-
    mode_arguments(Modes, out, Given, Values),
    mode_arguments(Modes, out, Places, Types),
    mode_arguments(Modes, out, Arguments, Outputs),
    outputs(Values, Types, Old, Outputs, _, [], New).

%   With old variables alone the call is ground, and needs no list of instances. A
%   new variable needs room for a literal that uses it.
target_outputs(Search, _-Wish, Items, call(Goal, Places, Modes, Arguments), [], Unsure) :-
    copy_term(Goal, Open),
    Goal =.. [_|Given],
    old_items(Search, Items, Old),
    old_outputs(Modes, Places, Old, Arguments, Given),
    \+ get_dict(goal, Search, Goal),
    is_plausible(Search, Goal, Unsure),
    ( Open == Goal -> true ; is_worth_trying(Search, Wish, Open, Goal) ).
target_outputs(Search, Left-Wish, Items, call(Goal, Places, Modes, Arguments), New, Unsure) :-
    Left > 0,
    \+ ground(Goal),
    target_answer(Search, Wish, Goal, Unsure),
    Goal =.. [_|Given],
    old_items(Search, Items, Old),
    call_outputs(call(Given, Places, Modes, Arguments), Old, New),
    New \== [].

old_outputs([], [], _, [], []).
old_outputs([Mode|Modes], [Place|Places], Old, [Argument|Arguments], [Value|Values]) :-
    (   Mode == out
    ->  member(item(Argument, Type, Value, _, _, _), Old),
        compatible_types(Place, Type)
    ;   true
    ),
    old_outputs(Modes, Places, Old, Arguments, Values).

%   Recursion must make progress. Order is `free` for a relation that does not call
%   the head's, `mutual` for one that does, and `own` for the head's itself.
in_order(free, _, _, _, _, _).
in_order(mutual, Search, _, Modes, _, Goal) :-
    Goal =.. [_|Given],
    mode_arguments(Modes, in, Given, Inputs),
    maplist(term_weight, Inputs, Weights),
    sum_list(Weights, Weight),
    get_dict(weight, Search, Most),
    Weight =< Most.
in_order(own, Search, stage(_, _, Head), _, Inputs, _) :-
    get_dict(goal, Search, Goal),
    nth1(Position, Inputs, item(_, _, Value, Term, Origin, _)),
    arg(Position, Goal, Whole),
    arg(Position, Head, Pattern),
    descends(Origin, Term, Pattern, Value, Whole),
    !,
    \+ swells(Inputs, Goal).

%   An accumulator may grow, but an argument may not trade places with a larger one.
swells(Inputs, Goal) :-
    nth1(Position, Inputs, item(_, _, Value, _, head, _)),
    compound(Value),
    arg(Position, Goal, Whole),
    term_weight(Value, More),
    term_weight(Whole, Less),
    More > Less.

descends(head, Term, Pattern, _, _) :-
    is_proper_part(Term, Pattern).
descends(computed, _, _, Value, Whole) :-
    term_weight(Value, Less),
    term_weight(Whole, More),
    Less < More.
descends(table, _, _, Value, Whole) :-
    Value \== Whole.

is_proper_part(Part, Term) :-
    compound(Term),
    arg(_, Term, Argument),
    ( Argument == Part -> true ; is_proper_part(Part, Argument) ),
    !.

%   A relation without declared types is not given a type whose least value it
%   refuses. Prolog's arithmetic would take the list [1] for a number.
suits_types(Search, Name, Inputs) :-
    findall(Type, ( member(Input, Inputs), ( Input = item(_, Type, _, _, _, _) -> true ; Type = none ) ), Types),
    get_dict(memo, Search, Memo),
    memo(Memo, suits(Name, Types), Suits, suits(Search, Name, Types, Suits)),
    Suits == true.

suits(Search, Name, Types, Suits) :-
    _{symbols: Symbols, module: Module} :< Search,
    (   maplist(least_value(Symbols), Types, Values),
        helper_goal(Name, Values, Goal),
        bounded_proof(Module:Goal, 10 000, error(error(type_error(_, Culprit), _))),
        ( Culprit == [] ; Culprit == []/0 )
    ->  Suits = false
    ;   Suits = true
    ).

least_value(_, none, _) :-
    !.
least_value(Symbols, Type, Value) :-
    ( memberchk(symbol([], Type, []), Symbols) -> Value = [] ; memberchk(symbol(Value, Type, []), Symbols) ).
