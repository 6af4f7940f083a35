:- module(hypolog_reasons,
          [ proof_steps/3,              % +Module:Goal, +Most, -Steps
            clause_failure/4            % +Module:Goal, +Depth, ?Number, -Failure
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(clause_forms, [conjunction/2, conjuncts/2]).
:- use_module(proof).
:- use_module(proof_tree).
:- use_module(saved_program).

/** <module> Why the held program proves a goal, or does not
*/

%!  proof_steps(+Goal, +Most, -Steps) is det.
%
%   Steps are the first Most nodes of the first proof of Goal, each before its
%   premises, as step(Depth, Goal, Ground). Ground is clause(Number) for a clause
%   of the program, or `rule`, `fact`, `builtin` or `no_proof`. A background that
%   is too slow to interpret is taken on trust.

proof_steps(Module:Goal, Most, Steps) :-
    findall(Name/Arity, ( program_clause(_, _, (Head :- _), _, _), functor(Head, Name, Arity) ), Own),
    proof_budget(Inferences),
    (   member(Options, [[], [relations(Own)]]),
        bounded_proof(proof_tree(Module:Goal, Tree, Options), Inferences, true)
    ->  findall(Step, limit(Most, step(Tree, 0, Step)), Steps)
    ;   Steps = [step(0, Goal, builtin)]
    ).

step(node(Goal, Reference, Premises), Depth, Step) :-
    (   Step = step(Depth, Goal, Ground),
        clause_ground(Reference, Ground)
    ;   Below is Depth + 1,
        member(Premise, Premises),
        step(Premise, Below, Step)
    ).
step(builtin(Goal), Depth, step(Depth, Goal, builtin)).
step(searched(_:Goal), Depth, step(Depth, Goal, builtin)).
step(failed(_:Goal), Depth, step(Depth, \+ Goal, no_proof)).
step(passed(_, _:Guard), Depth, step(Depth, \+ Guard, no_proof)).

clause_ground(Reference, Ground) :-
    (   program_clause(Number, _, _, _, Reference)
    ->  Ground = clause(Number)
    ;   blob(Reference, clause),
        clause_property(Reference, fact)
    ->  Ground = fact
    ;   Ground = rule
    ).

%!  clause_failure(+Goal, +Depth, ?Number, -Failure) is nondet.
%
%   Clause Number of the program is about the relation of Goal. Failure is
%   `head` if it does not match, `holds` if it would prove Goal were it reached, or
%
%       stops(Held, Literal, Outcome, Cause, Names)
%
%   where Held is the longest front of its body that has a proof, bound by that
%   proof, and Literal comes next. Outcome is one of bounded_proof/3. Cause is
%
%     - counter(Goals): these hold, against a negation or a universal.
%     - instead(Facts): these differ from Literal in the last argument only.
%     - below(Pairs): Number-Failure for the clauses of Literal, down to Depth.
%     - `none`.

clause_failure(Module:Goal, Depth, Number, Failure) :-
    program_clause(Number, _, (Head :- Body), Names, _),
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    (   copy_term(Goal, Head)
    ->  conjuncts(Body, Literals),
        body_failure(Module, Literals, Names, Depth, Failure)
    ;   Failure = head
    ).

body_failure(Module, Literals, Names, Depth, stops(Held, Literal, Outcome, Cause, Names)) :-
    append(Held, [Literal|_], Literals),
    append(Held, [Literal], Front),
    copy_term(Front, Trial),
    outcome(Module, Trial, Outcome),
    Outcome \== true,
    !,
    furthest(Outcome, Module, Held, Literal),
    ( Outcome == false, cause(Literal, Module, Depth, Found) -> Cause = Found ; Cause = none ).
body_failure(_, _, _, _, holds).

%   An error is shown with the bindings that raise it.
furthest(Outcome, Module, Held, Literal) :-
    (   Outcome = error(_),
        append(Held, [\+ catch(( Literal -> true ; true ), error(_, _), fail)], Throwing),
        outcome(Module, Throwing, true)
    ->  true
    ;   outcome(Module, Held, _)
    ).

outcome(Module, Goals, Outcome) :-
    conjunction(Goals, Goal),
    proof_budget(Inferences),
    bounded_proof(Module:Goal, Inferences, Outcome).

cause(Literal, Module, _, counter(Goals)) :-
    denied(Literal, Goal),
    !,
    copy_term(Goal, Instance),
    conjuncts(Instance, Goals),
    outcome(Module, Goals, true).
cause(Literal, Module, Depth, below(Pairs)) :-
    Depth > 0,
    Below is Depth - 1,
    findall(Number-Failure, clause_failure(Module:Literal, Below, Number, Failure), All),
    include(\=(_-head), All, Pairs),
    Pairs \== [].
cause(Literal, Module, _, instead(Facts)) :-
    predicate_property(Module:Literal, number_of_rules(0)),
    \+ predicate_property(Module:Literal, foreign),
    Literal =.. [Name, First|Rest],
    nonvar(First),
    append(Front, [Last], Rest),
    nonvar(Last),
    append(Front, [_], Open),
    Relaxed =.. [Name, First|Open],
    findall(Relaxed, limit(4, Module:Relaxed), Facts),
    Facts = [_|More],
    More \= [_, _, _].

denied(\+ Goal, Goal).
denied(not(Goal), Goal).
denied(forall(Condition, Action), (Condition, \+ Action)).
