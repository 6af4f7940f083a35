:- module(hypolog_covering,
          [ covering_clause/7,          % +Module, +Targets, +Oracle, +Knowledge, +Goal, +Options, -Clause
            new_search/6,               % +Module, +Targets, +Oracle, +Knowledge, +Options, -Search
            search_cover/3,             % +Search, +Goal, -Outcome
            likely_covers/4,            % +Search, +Goal, +Cost, -Clauses
            clause_goals/2              % ?Clause, ?Head-Goals
          ]).
:- use_module(library(apply), [include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, sum_list/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- autoload(library(occurs), [sub_term/2]).
:- autoload(library(prolog_code), [comma_list/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module(evidence).
:- use_module(goal_literals, [is_base_case/1]).
:- use_module(goal_refinement).
:- use_module(knowledge).
:- use_module(language).
:- use_module(memo).
:- use_module(signature).
:- use_module(term_types).

/** <module> The search for a clause that covers a goal

A clause _covers_ a goal if it has an instance with that head and a true body. The
search takes the clauses by rising cost, and spends its questions late. For each
cost it first lists the clauses that cover the goal for all that is known, and asks
only about the bodies of those that no known fact refutes. Only if none is borne
out does it go through that cost again, asking for instances on the way.

A literal costs 1, and so does each constructor, shared argument, [] or 0. Other
constants cost more.
*/

%!  covering_clause(+Module, +Targets, +Oracle, +Knowledge, +Goal, +Options, -Clause) is semidet.
%
%   Clause is a cheapest one that covers the true, ground Goal, and that nothing in
%   Knowledge refutes. Oracle is asked about Targets, through Knowledge. Fails if
%   none is found within the bounds. See new_search/6 for the rest.

covering_clause(Module, Targets, Oracle, Knowledge, Goal, Options, Clause) :-
    learn_answer(Knowledge, Goal, true),
    new_search(Module, Targets, Oracle, Knowledge, Options, Search),
    search_cover(Search, Goal, clause(Clause)).

%!  new_search(+Module, +Targets, +Oracle, +Knowledge, +Options, -Search) is det.
%
%   Module holds the background, and the present theory, whose answers serve as
%   guesses. Relations are Name/Arity, or the declarations of signature.pl. Options:
%
%     - body([]): the relations of the background that a clause may call, or
%       helpers(Helpers), if helper_relations/3 has been run on them
%     - program([]): the clauses of the theory, which tell what calls what
%     - except([]): clauses that are not wanted, besides those
%     - sample([]): more true atoms, to infer types and modes from
%     - max_body(10), the highest cost; max_variables(6)
%     - max_work(40 000 000): inferences, for each goal
%     - operator(canonical), or `shapiro`
%     - visits(none): a memo in which to count `visits` and `repeats`
%     - yielding(false): throw `hypolog_surprised` at an answer that shows the theory
%       of another target to be wrong

new_search(Module, Relations, Oracle, Knowledge, Options, Search) :-
    maplist(declaration, Relations, Declarations),
    dict_create(Given, search, Options),
    put_dict(Given, search{body: [], program: [], except: [], sample: [], max_body: 10, max_variables: 6,
                           max_work: 40 000 000, operator: canonical, visits: none, yielding: false}, Settings),
    (   get_dict(helpers, Settings, Declared)
    ->  true
    ;   get_dict(body, Settings, Usable),
        maplist(declaration, Usable, Body),
        helper_relations(Module, Body, Declared)
    ),
    get_dict(sample, Settings, Sample),
    findall(Atom, ( member(Atom, Sample) ; known_fact(Knowledge, Atom, true) ), True),
    target_signature(Declarations, True, Targets, Symbols),
    maplist(loosened(Symbols), Declared, Helpers),
    constructors(Settings, Symbols, Constructors),
    ( names_word(Settings, Symbols) -> HasWords = true ; HasWords = false ),
    new_memo(Memo),
    put_dict(search{module: Module, oracle: Oracle, knowledge: Knowledge, memo: Memo, declarations: Declarations,
                    targets: Targets, helpers: Helpers, symbols: Symbols, constructors: Constructors,
                    has_words: HasWords},
             Settings, Search).

declaration(Name/Arity, signature(Name, Arity, any, any)) :-
    !.
declaration(Signature, Signature).

%   A declared type that no target has may still be that of the parts of a term.
loosened(Symbols, helper(Name, Declared, Ways, Kind), helper(Name, Types, Ways, Kind)) :-
    (   memberchk(symbol(_, _, [_|_]), Symbols)
    ->  maplist(seen_type(Symbols), Declared, Types)
    ;   Types = Declared
    ).

seen_type(Symbols, Declared, Type) :-
    ( memberchk(symbol(_, Declared, _), Symbols) -> Type = Declared ; Type = any ).

constructors(Settings, Symbols, Constructors) :-
    (   get_dict(operator, Settings, shapiro)
    ->  Constructors = []
    ;   include(can_build(Symbols), Symbols, Constructors)
    ).

names_word(Settings, Symbols) :-
    get_dict(program, Settings, Clauses),
    member(Clause, Clauses),
    clause_goals(Clause, Head-_),
    compound(Head),
    arg(_, Head, Argument),
    compound(Argument),
    sub_term(Word, Argument),
    atom(Word),
    \+ ends_terms(Symbols, Word).

can_build(Symbols, symbol(Functor, _, Parts)) :-
    ( Parts == [] -> ends_terms(Symbols, Functor) ; true ).

aimed_at(Goal, Search0, Search) :-
    _{targets: Targets, max_work: Work} :< Search0,
    atom_target(Targets, Goal, Target),
    Target = target(Name, Types, _, Modes),
    length(Types, Arity),
    findall(head, member(_, Types), Marks),
    new_language(relation(Name, Marks, any), [], [], Language),
    findall(Callable, ( member(Other, Targets), callable_target(Search0, Target, Other, Callable) ), Callables),
    Goal =.. [_|Arguments],
    mode_arguments(Modes, in, Arguments, Inputs),
    maplist(term_weight, Inputs, Weights),
    sum_list(Weights, Weight),
    statistics(inferences, Now),
    Last is Now + Work,
    put_dict(search{goal: Goal, target: Target, arity: Arity, language: Language, callable: Callables,
                    weight: Weight, last_inference: Last}, Search0, Search).

callable_target(Search, Own, Other, callable(Rank, Order, Other)) :-
    get_dict(program, Search, Program),
    maplist(target_indicator, [Own, Other], [To, From]),
    (   Own == Other -> Rank-Order = 4-own
    ;   is_unseen(Search, From) -> fail
    ;   calls(Program, [From], [From], To) -> Rank-Order = 5-mutual
    ;   Rank-Order = 5-free
    ).

%   Without a type or a true fact, questions about a target would be nonsense.
is_unseen(Search, Name/Arity) :-
    _{declarations: Declarations, knowledge: Knowledge, sample: Sample} :< Search,
    memberchk(signature(Name, Arity, any, _), Declarations),
    functor(Atom, Name, Arity),
    \+ known_fact(Knowledge, Atom, true),
    \+ memberchk(Atom, Sample).

target_indicator(target(Name, Types, _, _), Name/Arity) :-
    length(Types, Arity).

calls(Program, [From|Queue], Seen, To) :-
    findall(Name/Arity, ( member((Head :- Body), Program),
                          functor(Head, Caller, Count), From == Caller/Count,
                          sub_term(Goal, Body), callable(Goal), functor(Goal, Name, Arity),
                          \+ memberchk(Name/Arity, Seen) ),
            Found),
    sort(Found, New),
    (   memberchk(To, New)
    ->  true
    ;   append(Queue, New, Next),
        append(New, Seen, Met),
        calls(Program, Next, Met, To)
    ).

%!  search_cover(+Search, +Goal, -Outcome) is det.
%
%   Outcome is clause(Clause), or none(Bound): `work` or `size` for the bound that
%   ended the search, or `language` if there was nothing more to try.

search_cover(Search0, Goal, Outcome) :-
    aimed_at(Goal, Search0, Search),
    catch(cover_from(0, 0, Search, Found), hypolog_out_of_work, Found = none(work)),
    Outcome = Found.

%   A constant costs up to 3, so a cost at which there is no clause may be a gap.
cover_from(Cost, Gap0, Search, Outcome) :-
    _{memo: Memo, max_body: Most} :< Search,
    remember(Memo, deeper, false),
    (   Cost > Most
    ->  Outcome = none(size)
    ;   Gap0 > 2
    ->  Outcome = none(language)
    ;   cover_at(Cost, Search, Found)
    ->  clause_goals(Clause, Found),
        Outcome = clause(Clause)
    ;   ( recall(Memo, deeper, true) -> Gap = 0 ; Gap is Gap0 + 1 ),
        Next is Cost + 1,
        cover_from(Next, Gap, Search, Outcome)
    ).

cover_at(Cost, Search, Clause) :-
    get_dict(memo, Search, Memo),
    remember(Memo, unasked, false),
    findall(Clause-Ways, candidate(Search, Cost, guess, Clause, Ways), Candidates),
    recall(Memo, unasked, Unasked),
    (   best_first(Search, Candidates, Ranked),
        member(Clause-Ways, Ranked)
    ;   Unasked == true,
        candidate(Search, Cost, ask, Clause, Ways)
    ),
    borne_out(Search, Clause, Ways),
    !.

candidate(Search, Cost, Wish, Clause, Ways) :-
    covering_refinement(Search, Cost, Wish, Clause, Ways),
    \+ is_by_heart(Search, Cost, Clause),
    \+ refuted_by(Search, Clause, _),
    \+ is_unwanted(Search, Clause).

%   A fact of plain constants, unless it is a base case or they are as cheap as 0 and 1.
is_by_heart(Search, Cost, Head-_) :-
    Head =.. [_|Arguments],
    maplist(atomic, Arguments),
    length(Arguments, Arity),
    Cost > Arity,
    \+ is_base_case(Search).

is_unwanted(Search, Found) :-
    clause_goals(Clause, Found),
    member(Key, [program, except]),
    get_dict(Key, Search, Clauses),
    member(Other, Clauses),
    Other =@= Clause,
    !.

%   First those that keep a function one, then those that may cover the most true
%   facts, then those with the least to ask.
best_first(Search, Candidates, Ranked) :-
    _{knowledge: Knowledge, goal: Goal} :< Search,
    functor(Goal, Name, Arity),
    functor(Fact, Name, Arity),
    findall(Fact, limit(40, known_fact(Knowledge, Fact, true)), Facts),
    findall(key(Odd, Against, Questions, Calls)-(Clause-Ways),
            ( member(Clause-Ways, Candidates),
              ( breaks_function(Search, Clause, Facts) -> Odd = 1 ; Odd = 0 ),
              support(Search, Clause, Facts, Support),
              Against is -Support,
              Ways = [Way|_],
              term_weight(Way, Questions),
              Clause = _-Goals,
              length(Goals, Calls)
            ),
            Scored),
    keysort(Scored, Sorted),
    pairs_values(Sorted, Ranked).

%   Each answer may refute the clause.
borne_out(Search, Clause, Ways) :-
    _{knowledge: Knowledge, oracle: Oracle} :< Search,
    member(Atoms, Ways),
    forall(member(Atom, Atoms), is_plausible(Search, Atom, _)),
    forall(member(Atom, Atoms),
           ( \+ refuted_by(Search, Clause, _), consult_oracle(Knowledge, Oracle, Atom, true) )),
    \+ refuted_by(Search, Clause, _).

%!  likely_covers(+Search, +Goal, +Cost, -Clauses) is det.
%
%   Clauses are those of this Cost that cover Goal for all that is known, and that
%   nothing refutes. No question is asked. Throws `hypolog_out_of_work`.

likely_covers(Search0, Goal, Cost, Clauses) :-
    aimed_at(Goal, Search0, Search),
    findall(Found-Ways, candidate(Search, Cost, guess, Found, Ways), Candidates),
    best_first(Search, Candidates, Ranked),
    findall(Clause, ( member(Found-_, Ranked), clause_goals(Clause, Found) ), Clauses).

%!  clause_goals(?Clause, ?Parts) is det.
%
%   Parts is Head-Goals. One of the two must be bound.

clause_goals(Clause, Head-Goals) :-
    (   nonvar(Clause)
    ->  ( Clause = (Head :- Body) -> comma_list(Body, Goals) ; Head-Goals = Clause-[] )
    ;   Goals == []
    ->  Clause = Head
    ;   comma_list(Body, Goals),
        Clause = (Head :- Body)
    ).
