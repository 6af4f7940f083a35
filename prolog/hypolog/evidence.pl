:- module(hypolog_evidence,
          [ helper_answer/2,            % +Search, ?Goal
            is_worth_trying/4,          % +Search, +Wish, +Goal, +Atom
            target_answer/4,            % +Search, +Wish, ?Goal, -Unsure
            is_plausible/3,             % +Search, +Atom, -Unsure
            refuted_by/3,               % +Search, +Head-Goals, -Fact
            breaks_function/3,          % +Search, +Head-Goals, +Facts
            support/4                   % +Search, +Head-Goals, +Facts, -Count
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [is_set/1, member/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- autoload(library(terms), [same_functor/2]).
:- use_module(knowledge).
:- use_module(memo).
:- use_module(proof).
:- use_module(signature).
:- set_prolog_flag(optimise, true).

/** <module> What is known of the literals and clauses that a search meets

Search is the dict of covering.pl. Questions are dear, so a literal whose truth is
not known may be let through as _unsure_: a list of the atoms to ask about, should
its clause prove worth that. A clause is Head-Goals.
*/

most_helper_answers(50).

%!  helper_answer(+Search, ?Goal) is nondet.
%
%   Goal, of the background, is true and ground. A call that throws, loops or has
%   very many answers has none.

helper_answer(Search, Goal) :-
    get_dict(memo, Search, Memo),
    memo(Memo, helper(Goal), Answers, helper_answers(Search, Goal, Answers)),
    member(Goal, Answers).

helper_answers(Search, Goal, Answers) :-
    get_dict(module, Search, Module),
    get_dict(memo, Search, Memo),
    proof_budget(Full),
    copy_term(Goal, Call),
    call_shape(Call, Shape),
    (   recall(Memo, looped(Shape), Budget) -> true
    ;   ground(Goal) -> Budget = Full
    ;   Budget is Full // 50
    ),
    most_helper_answers(Most),
    ( ground(Goal) -> Limit = 1 ; Limit is Most + 1 ),
    bounded_proof(findall(Call, limit(Limit, Module:Call), Found), Budget, Outcome),
    (   Outcome == true,
        length(Found, Count),
        Count =< Most,
        ground(Found),
        acyclic_term(Found)
    ->  sort(Found, Answers)
    ;   ignore(( budget_after(Outcome, Less), remember(Memo, looped(Shape), Less) )),
        Answers = []
    ).

call_shape(Goal, Name-Open) :-
    Goal =.. [Name|Arguments],
    findall(IsOpen, ( member(Argument, Arguments), ( var(Argument) -> IsOpen = true ; IsOpen = false ) ), Open).

%!  is_plausible(+Search, +Atom, -Unsure) is semidet.
%
%   The ground Atom of a target is true, or has not been asked about.

is_plausible(Search, Atom, Unsure) :-
    get_dict(knowledge, Search, Knowledge),
    (   known_answer(Knowledge, Atom, Answer)
    ->  Answer == true,
        Unsure = []
    ;   Unsure = [Atom]
    ).

%!  is_worth_trying(+Search, +Wish, +Goal, +Atom) is semidet.
%
%   Atom is Goal with values for its outputs that the clause has at hand. Unless
%   the facts or the theory propose it, it mostly waits until Wish is `ask`. It is not
%   tried against the known value of a function, or the answer of a trusted theory, or
%   if it is unlike all true facts.

is_worth_trying(Search, Wish, Goal, Atom) :-
    _{knowledge: Knowledge, memo: Memo} :< Search,
    guesses(Search, Goal, Guesses),
    (   ( memberchk(Atom, Guesses) ; known_fact(Knowledge, Atom, true) )
    ->  true
    ;   \+ \+ known_fact(Knowledge, Goal, true),
        is_function(Search, Goal)
    ->  fail
    ;   is_unlike_facts(Search, Atom)
    ->  fail
    ;   Guesses == [],
        is_own(Search, Goal)
    ->  true
    ;   \+ is_trusted(Search, Goal),
        remember(Memo, unasked, true),
        Wish == ask
    ).

%   In all true facts the outputs add no item to the inputs, or lose none, and here they do.
is_unlike_facts(Search, Atom) :-
    _{knowledge: Knowledge, memo: Memo} :< Search,
    same_functor(Atom, Fact),
    item_change(Search, Atom, Change),
    memo(Memo, seen(Fact, Change), Seen,
         (   \+ \+ known_fact(Knowledge, Fact, true),
             \+ ( ( known_fact(Knowledge, Fact, true) ; get_dict(sample, Search, Sample), member(Fact, Sample) ),
                  item_change(Search, Fact, Change) )
         ->  Seen = false
         ;   Seen = true
         )),
    Seen == false.

item_change(Search, Atom, Change) :-
    _{targets: Targets, symbols: Symbols} :< Search,
    atom_target(Targets, Atom, target(_, _, Modes, _)),
    Atom =.. [_|Arguments],
    mode_arguments(Modes, in, Arguments, Inputs),
    mode_arguments(Modes, out, Arguments, Outputs),
    once(( member(Output, Outputs), ( compound(Output) ; Output == [] ) )),
    member(Change-Has-Lacks, [adds-Outputs-Inputs, loses-Inputs-Outputs]),
    has_foreign_part(Lacks, Has, Symbols).

is_function(Search, Goal) :-
    _{knowledge: Knowledge, memo: Memo, targets: Targets} :< Search,
    atom_target(Targets, Goal, target(Name, Types, Modes, Modes)),
    length(Types, Arity),
    functor(Fact, Name, Arity),
    memo(Memo, function(Fact), Verdict,
         ( findall(Inputs, ( known_fact(Knowledge, Fact, true),
                             Fact =.. [_|Arguments],
                             mode_arguments(Modes, in, Arguments, Inputs) ),
                   All),
           ( is_set(All) -> Verdict = true ; Verdict = false )
         )),
    Verdict == true.

%!  target_answer(+Search, +Wish, ?Goal, -Unsure) is nondet.
%
%   Goal, of a target, is bound to an instance that is known or that the theory
%   gives. If Wish is `ask`, the oracle is asked for the instances first. If it is
%   `guess`, the search notes that a question might have told more.

target_answer(Search, Wish, Goal, Unsure) :-
    _{knowledge: Knowledge, oracle: Oracle, memo: Memo} :< Search,
    (   known_answer(Knowledge, Goal, Answer)
    ->  true
    ;   is_trusted(Search, Goal)
    ->  Answer = unknown
    ;   Wish == ask
    ->  consult_oracle(Knowledge, Oracle, Goal, Answer),
        heed(Search, Goal, Answer)
    ;   remember(Memo, unasked, true),
        Answer = unknown
    ),
    (   Answer = instances(Instances, all)
    ->  member(Goal, Instances),
        Unsure = []
    ;   guesses(Search, Goal, Guesses),
        findall(Goal, ( known_fact(Knowledge, Goal, true) ; member(Goal, Guesses) ), Found),
        sort(Found, Instances),
        member(Goal, Instances),
        is_plausible(Search, Goal, Unsure)
    ).

guesses(Search, Goal, Guesses) :-
    _{module: Module, memo: Memo} :< Search,
    memo(Memo, guesses(Goal), Guesses,
         ( bounded_proof(findall(Goal, ( limit(4, Module:Goal), ground(Goal) ), Found), 10 000, Outcome),
           ( Outcome == true -> sort(Found, Guesses) ; Guesses = [] )
         )).

%   What the theory gives for another target is believed once it has passed a few
%   questions.
is_trusted(Search, Goal) :-
    \+ is_own(Search, Goal),
    guesses(Search, Goal, [_|_]),
    _{knowledge: Knowledge, memo: Memo} :< Search,
    functor(Goal, Name, Arity),
    functor(Like, Name, Arity),
    memo(Memo, trusted(Like), true,
         ( findall(Like, limit(20, closed_goal(Knowledge, Like)), Closed),
           Closed = [_, _|_],
           forall(member(Other, Closed), is_guessed(Search, Other))
         )).

is_guessed(Search, Goal) :-
    get_dict(knowledge, Search, Knowledge),
    known_answer(Knowledge, Goal, instances(Instances, all)),
    guesses(Search, Goal, Guesses),
    sort(Instances, Guesses).

is_own(Search, Goal) :-
    get_dict(target, Search, Target),
    atom_target([Target], Goal, _).

%   To mend another target first saves asking about it again and again.
heed(Search, Goal, Answer) :-
    (   get_dict(yielding, Search, true),
        \+ is_own(Search, Goal),
        Answer = instances(Instances, all),
        guesses(Search, Goal, Guesses),
        \+ sort(Instances, Guesses)
    ->  throw(hypolog_surprised)
    ;   true
    ).

%!  refuted_by(+Search, +Clause, -Fact) is semidet.
%
%   Fact is known to be false, and is the head of an instance of Clause whose body
%   is known to be true. It has variables if its instances are false but for a few.

refuted_by(Search, Clause, Head) :-
    copy_term(Clause, Head-Goals),
    get_dict(knowledge, Search, Knowledge),
    (   known_fact(Knowledge, Head, false),
        known_true(Goals, Search)
    ;   closed_goal(Knowledge, Head),
        known_true(Goals, Search),
        \+ ( ground(Head), known_fact(Knowledge, Head, true) )
    ),
    !.

%!  breaks_function(+Search, +Clause, +Facts) is semidet.
%
%   The facts so far have one output for each input, and Clause gives one of Facts
%   another.

breaks_function(Search, Clause, Facts) :-
    get_dict(target, Search, target(_, _, Modes, _)),
    member(Fact, Facts),
    is_function(Search, Fact),
    copy_term(Clause, Head-Goals),
    open_outputs(Modes, Fact, Head),
    known_true(Goals, Search),
    Head \== Fact,
    !.

known_true([], _).
known_true([Goal|Goals], Search) :-
    (   is_target(Search, Goal)
    ->  get_dict(knowledge, Search, Knowledge),
        known_fact(Knowledge, Goal, true)
    ;   helper_answer(Search, Goal)
    ),
    known_true(Goals, Search).

is_target(Search, Goal) :-
    get_dict(targets, Search, Targets),
    atom_target(Targets, Goal, _).

%!  support(+Search, +Clause, +Facts, -Count) is det.
%
%   Clause may cover Count of Facts, for all that is known.

support(Search, Head-Goals, Facts, Count) :-
    aggregate_all(count, ( member(Fact, Facts), \+ \+ ( Head = Fact, may_hold(Goals, Search) ) ), Count).

may_hold([], _).
may_hold([Goal|Goals], Search) :-
    (   \+ is_target(Search, Goal)
    ->  helper_answer(Search, Goal)
    ;   ground(Goal),
        is_own(Search, Goal)
    ->  is_plausible(Search, Goal, _)
    ;   get_dict(knowledge, Search, Knowledge),
        guesses(Search, Goal, Guesses),
        ( known_fact(Knowledge, Goal, true) ; member(Goal, Guesses) )
    ),
    may_hold(Goals, Search).
