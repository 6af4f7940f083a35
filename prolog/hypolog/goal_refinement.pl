:- module(hypolog_goal_refinement,
          [ covering_refinement/5       % +Search, +Cost, +Wish, -Clause, -Ways
          ]).
:- use_module(library(apply), [foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2, nth0/3, permutation/2, min_member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module(goal_literals).
:- use_module(memo).
:- use_module(refinement).
:- use_module(signature).
:- set_prolog_flag(optimise, true).

/** <module> The refinements of a head that cover one ground goal

A walk down the drafts of refinement.pl, along the literals of goal_literals.pl
only. So each clause is met once. With the operator `shapiro` there are no drafts
and nothing is excluded: the refinement graph is walked as a tree.

    node(Draft, Variables, Rows, Goals, Bound, Debts)

  - Draft is draft(Draft, Taken) with the literals that may not be added, or `none`.
  - Variables has variable(Type, Term, Origin), or `merged`, for each.
  - Rows has Values-Unsure for each way in which the body is true of the goal.
  - Goals is the folded body, last goal first. Unification does the folding.
  - Bound has the terms that are bound when the clause runs.
  - Debts has Number-Origin for the variables that are there to be used later.
*/

most_rows(64).

%!  covering_refinement(+Search, +Cost, +Wish, -Clause, -Ways) is nondet.
%
%   Clause, Head-Goals, has this Cost and binds its outputs. It covers the goal if
%   all the atoms are true in one of the lists in Ways. The memo of Search gets
%   `deeper` if a higher cost may give more. Throws `hypolog_out_of_work`.

covering_refinement(Search, Cost, Wish, Head-Body, Ways) :-
    _{goal: Goal, target: target(Name, Types, Modes, _)} :< Search,
    Goal =.. [_|Values],
    maplist(head_variable, Types, Terms, Variables),
    Head =.. [Name|Terms],
    mode_arguments(Modes, in, Terms, Inputs),
    first_draft(Search, Draft),
    visit_counter(Search, Counter),
    descend(Cost, walk(Search, Wish, Head), node(Draft, Variables, [Values-[]], [], Inputs, []), Node),
    Node = node(_, _, Rows, Goals, Bound, Debts),
    count_visit(Counter, Head, Goals, Debts),
    Debts == [],
    \+ \+ ( numbervars(Bound, 0, _), ground(Head) ),
    foldl(push, Goals, [], Body),
    pairs_values(Rows, Unsure),
    sort(Unsure, Ways).

head_variable(Type, Term, variable(Type, Term, head)).

push(Item, List, [Item|List]).

first_draft(Search, Draft) :-
    (   get_dict(operator, Search, shapiro)
    ->  Draft = none
    ;   get_dict(language, Search, Language),
        empty_draft(Language, Empty),
        Draft = draft(Empty, [])
    ).

descend(0, walk(Search, _, _), Node, Node) :-
    !,
    get_dict(memo, Search, Memo),
    remember(Memo, deeper, true).
descend(Room, Walk, Node0, Node) :-
    Walk = walk(Search, _, _),
    check_work(Search),
    steps(Walk, Room, Node0, Steps),
    Node0 = node(Draft0, _, _, _, _, _),
    next_step(Steps, Draft0, Step-Rows, Draft1),
    Step = step(_, Cost, _, _, _),
    Left is Room - Cost,
    apply_step(Search, Step, Rows, Node0, Draft, Node1),
    add_literal(Draft1, Step, Draft),
    descend(Left, Walk, Node1, Node).

check_work(Search) :-
    get_dict(last_inference, Search, Last),
    statistics(inferences, Now),
    ( Now > Last -> throw(hypolog_out_of_work) ; true ).

%   Steps are Step-Rows pairs, in the order in which they are to be tried.
steps(walk(Search, Wish, Head), Room, node(_, Variables, Rows, _, Bound, Debts), Steps) :-
    copy_term(Bound-Variables, Numbered-Seen),
    numbervars(Numbered, 0, _),
    findall(Step-(Values-Unsure),
            ( member(Values0-Unsure0, Rows),
              items(Variables, Seen, Values0, 0, Items),
              goal_literal(Search, stage(Room, Wish, Head), Items, Step, New-More),
              \+ leaves_debt(Step, Room, Debts),
              append(Values0, New, Values),
              append(Unsure0, More, Unsure)
            ),
            Pairs),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Steps).

leaves_debt(step(_, Room, _, Arguments, _), Room, Debts) :-
    member(Number-_, Debts),
    \+ memberchk(Number, Arguments).

items([], [], [], _, []).
items([Variable|Variables], [Copy|Copies], [Value|Values], Number, Items) :-
    (   Variable = variable(Type, Term, Origin)
    ->  ( ground(Copy) -> Ready = true ; Ready = false ),
        Items = [item(Number, Type, Value, Term, Origin, Ready)|More]
    ;   Items = More
    ),
    Next is Number + 1,
    items(Variables, Copies, Values, Next, More).

%   Draft has the steps before Step excluded.
next_step(Steps, none, Step, none) :-
    !,
    member(Step, Steps).
next_step([Step-Rows|Steps], draft(Draft0, Taken), Chosen, Draft) :-
    step_literal(Step, Literal),
    (   ( memberchk(Literal, Taken) ; closed(Draft0, Literal) )
    ->  next_step(Steps, draft(Draft0, Taken), Chosen, Draft)
    ;   Chosen = Step-Rows,
        Draft = draft(Draft0, Taken)
    ;   exclude_literal(Literal, Draft0, Draft1),
        next_step(Steps, draft(Draft1, [Literal|Taken]), Chosen, Draft)
    ).

step_literal(step(_, _, Meaning, Arguments, _), lit(Key, Arguments)) :-
    meaning_key(Meaning, Key).

meaning_key(same, same).
meaning_key(split(Functor), term(Functor)).
meaning_key(built(Functor), term(Functor)).
meaning_key(call(_, Name, _), call(Name)).

add_literal(none, _, none).
add_literal(draft(Draft0, Taken), Step, draft(Draft, [Added|Taken])) :-
    step_literal(Step, Literal),
    Step = step(_, _, _, Arguments, Own),
    findall(body, member(_, Own), NewTypes),
    draft_types(Draft0, Types),
    head_mask(Arguments, Types, Heads),
    extend(Draft0, Literal, template(NewTypes, Heads, 0, true), Draft),
    last_literal(Draft, Added).

%   The draft's types only tell the variables of the head from the others.
head_mask([], _, 0).
head_mask([Argument|Arguments], Types, Mask) :-
    head_mask(Arguments, Types, Rest),
    (   Argument >= 0,
        nth0(Argument, Types, head)
    ->  Mask is Rest \/ 1 << Argument
    ;   Mask = Rest
    ).

apply_step(Search, step(_, _, Meaning, Arguments, NewTypes), AllRows, node(_, Variables0, _, Goals0, Bound0, Debts0), Draft,
           node(Draft, Variables, Rows, Goals, Bound, Debts)) :-
    length(Variables0, Count),
    new_origin(Meaning, Arguments, Variables0, Origin),
    maplist(new_variable(Origin), NewTypes, New),
    append(Variables0, New, Variables1),
    maplist(argument_term(Variables1, Count), Arguments, Terms),
    fold(Meaning, Terms, Goals0-Bound0, Goals-Bound),
    within_variables(Meaning, Search, New, Variables1),
    ( Meaning == same -> Arguments = [_, Second], merge(Second, Variables1, Variables) ; Variables = Variables1 ),
    unpaid(Debts0, Arguments, Debts1),
    new_debts(Meaning, Count, New, Debts1, Debts),
    first_rows(AllRows, Rows).

new_origin(same, _, _, head).
new_origin(split(_), [Whole|_], Variables, Origin) :-
    nth0(Whole, Variables, variable(_, _, Origin)).
new_origin(built(_), _, _, built).
new_origin(call(Kind, _, _), _, _, Origin) :-
    ( Kind == target -> Origin = computed ; Origin = Kind ).

new_variable(Origin, Type, variable(Type, _, Origin)).

argument_term(Variables, Count, Argument, Term) :-
    ( Argument < 0 -> Number is Count - Argument - 1 ; Number = Argument ),
    nth0(Number, Variables, variable(_, Term, _)).

fold(call(_, Name, _), Terms, Goals-Bound, [Goal|Goals]-[Terms|Bound]) :-
    !,
    helper_goal(Name, Terms, Goal).
fold(same, [Term, Term], State, State) :-
    !.
fold(Meaning, [Whole|Parts], State, State) :-
    arg(1, Meaning, Functor),
    ( Parts == [] -> Whole = Functor ; Whole =.. [Functor|Parts] ).

%   The parts of terms do not count against the bound on variables.
within_variables(call(_, _, _), Search, [_|_], Variables) :-
    !,
    findall(x, ( member(variable(_, Term, Origin), Variables), var(Term), Origin \== head ), Outputs),
    length(Outputs, Count),
    _{arity: Arity, max_variables: Most} :< Search,
    Arity + Count =< Most.
within_variables(_, _, _, _).

merge(Number, Variables0, Variables) :-
    length(Before, Number),
    append(Before, [_|After], Variables0),
    append(Before, [merged|After], Variables).

unpaid([], _, []).
unpaid([Debt|Debts0], Arguments, Debts) :-
    Debt = Number-_,
    ( memberchk(Number, Arguments) -> Debts = More ; Debts = [Debt|More] ),
    unpaid(Debts0, Arguments, More).

new_debts(Meaning, Count, New, Debts0, Debts) :-
    (   ( Meaning = built(_) ; Meaning = call(Kind, _, _), Kind \== (table) )
    ->  findall(Number-Origin, ( nth0(Offset, New, variable(_, _, Origin)), Number is Count + Offset ), Added),
        append(Added, Debts0, Debts)
    ;   Debts = Debts0
    ).

first_rows(All, Rows) :-
    most_rows(Most),
    (   length(All, Count),
        Count > Most
    ->  length(Rows, Most),
        append(Rows, _, All)
    ;   Rows = All
    ).

visit_counter(Search, Counter) :-
    (   get_dict(visits, Search, Totals),
        Totals \== none
    ->  trie_new(Seen),
        Counter = counter(Seen, Totals)
    ;   Counter = none
    ).

%   A term that is built and not used yet does not show in the folded clause.
count_visit(counter(Seen, Totals), Head, Goals, Debts) :-
    \+ memberchk(_-built, Debts),
    !,
    findall(Head-Order, ( permutation(Goals, Order), numbervars(Head-Order, 0, _) ), Forms),
    min_member(Form, Forms),
    next_number(Totals, visits, _),
    ( trie_insert(Seen, Form) -> true ; next_number(Totals, repeats, _) ).
count_visit(_, _, _, _).
