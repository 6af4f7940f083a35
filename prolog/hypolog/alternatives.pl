:- module(hypolog_alternatives,
          [ clause_refinements/3,       % +Session, +Clause, -Refinements
            rival_theories/2            % +Session, -Rivals
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2, same_length/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(random), [random_member/2]).
:- autoload(library(solution_sequences), [distinct/2, limit/2]).
:- use_module(cases).
:- use_module(covering).
:- use_module(evidence).
:- use_module(inference).
:- use_module(knowledge).
:- use_module(language, [compatible_types/2]).
:- use_module(signature).
:- use_module(term_types).
:- use_module(theory).
:- use_module(theory_runs).

/** <module> What a session might have chosen instead

Nothing here asks a question or changes the session.
*/

%!  clause_refinements(+Session, +Clause, -Refinements) is det.
%
%   Refinements has refinement(Refined, Support, Refutation) for each clause that is
%   one step below Clause: two variables are unified, a variable becomes a term, or
%   a literal is added. Refined may cover Support of the true facts. Refutation is
%   by(Fact), or `none`. The most promising come first.

clause_refinements(Session, Clause, Refinements) :-
    session_search(Session, [], Plain),
    clause_goals(Clause, Head-Goals),
    _{targets: Targets, knowledge: Knowledge} :< Plain,
    atom_target(Targets, Head, Target),
    put_dict(target, Plain, Target, Search),
    functor(Head, Name, Arity),
    functor(Fact, Name, Arity),
    findall(Fact, limit(1000, known_fact(Knowledge, Fact, true)), Facts),
    findall(Key-Refinement,
            ( distinct(Refined, refined(Search, Head-Goals, Refined)),
              judged(Search, Facts, Refined, Key, Refinement)
            ),
            Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Refinements).

judged(Search, Facts, Refined, key(Useless, Refuted, Loose, Against), refinement(Clause, Support, Refutation)) :-
    clause_goals(Clause, Refined),
    support(Search, Refined, Facts, Support),
    Against is -Support,
    term_singletons(Clause, Singletons),
    length(Singletons, Loose),
    ( Support =:= 0 -> Useless = 1 ; Useless = 0 ),
    ( refuted_by(Search, Refined, Fact) -> Refuted-Refutation = 1-by(Fact) ; Refuted-Refutation = 0-none ).

refined(Search, Head-Goals, Head-Refined) :-
    get_dict(symbols, Search, Symbols),
    foldl(atom_variables(Search), [Head|Goals], Occurrences, []),
    term_variables(Head-Goals, Variables),
    maplist(first_type(Occurrences), Variables, Typed),
    (   append(_, [Variable-Type|Later], Typed),
        member(Variable-Other, Later),
        compatible_types(Type, Other),
        Refined = Goals
    ;   member(Variable-Type, Typed),
        member(symbol(Functor, Whole, Places), Symbols),
        compatible_types(Type, Whole),
        same_length(Places, Parts),
        ( Parts == [] -> ends_terms(Symbols, Functor), Variable = Functor ; Variable =.. [Functor|Parts] ),
        Refined = Goals
    ;   relation(Search, Name, Types, Modes),
        maplist(argument(Typed), Types, Modes, Arguments),
        Goal =.. [Name|Arguments],
        \+ ( member(Old, [Head|Goals]), Old == Goal ),
        append(Goals, [Goal], Refined)
    ).

relation(Search, Name, Types, Modes) :-
    _{targets: Targets, helpers: Helpers} :< Search,
    (   member(target(Name, Types, _, Modes), Targets)
    ;   member(helper(Name, Types, Ways, _), Helpers),
        atom(Name),
        member(Modes, Ways)
    ).

argument(Typed, Place, Mode, Variable) :-
    (   member(Variable-Type, Typed),
        compatible_types(Place, Type)
    ;   Mode == out
    ).

atom_variables(Search, Atom) -->
    (   { callable(Atom),
          Atom =.. [Name|Arguments],
          same_length(Arguments, Types),
          relation(Search, Name, Types, _)
        }
    ->  { get_dict(symbols, Search, Symbols) },
        typed_variables(Arguments, Types, Symbols)
    ;   []
    ).

typed_variables([], [], _) -->
    [].
typed_variables([Term|Terms], [Type|Types], Symbols) -->
    (   { var(Term) }
    ->  [Term-Type]
    ;   { term_symbol(Symbols, Term, symbol(_, _, Places), Parts) },
        typed_variables(Parts, Places, Symbols)
    ),
    typed_variables(Terms, Types, Symbols).

first_type(Occurrences, Variable, Variable-Type) :-
    ( member(Same-Found, Occurrences), Same == Variable -> Type = Found ; Type = any ).

%!  rival_theories(+Session, -Rivals) is det.
%
%   Rivals has rival(Old, New, Atom, Truth) for a few theories that fit the facts
%   as well, with the clause New in place of Old. Atom is a small atom whose truth
%   is not known: the present theory says Truth, and the rival the opposite.

rival_theories(Session, Rivals) :-
    missed_facts(Session, Missed),
    theory_clauses(Session, Clauses),
    session_generator(Session, Generator),
    session_search(Session, [max_work(1 500 000)], Search),
    with_seed(1, findall(Rival, ( member(Clause, Clauses),
                                  limit(3, rival(Session, Search, Generator, Missed, Clause, Rival)) ),
                         Rivals)).

rival(Session, Search, Generator, Missed, Old, rival(Old, New, Atom, Truth)) :-
    without_clause(Session, Old, missed_facts(Session, Lost)),
    once(( member(Goal, Lost), \+ memberchk(Goal, Missed), \+ \+ clause_goals(Old, Goal-_) )),
    theory_clauses(Session, Clauses),
    exclude(=@=(Old), Clauses, Others),
    trial_atoms(Session, Generator, Own),
    alternative(Search, Goal, New),
    append(Others, [New], Theory),
    with_clauses(Session, Theory, ( fits(Session, Missed), trial_atoms(Session, Generator, Its) )),
    append(Own, Its, Atoms),
    separating(Session, Theory, Atoms, Atom, Truth).

alternative(Search, Goal, Clause) :-
    catch(( between(0, 5, Cost), likely_covers(Search, Goal, Cost, Clauses), limit(30, member(Clause, Clauses)) ),
          hypolog_out_of_work, fail).

fits(Session, Missed) :-
    \+ ( theory_fault(Session, Fault), \+ ( Fault = missing(Atom), memberchk(Atom, Missed) ) ).

%   Atoms that the running theory is likely to prove, and neighbours of true facts.
trial_atoms(Session, Generator, Atoms) :-
    _{module: Module, knowledge: Knowledge} :< Session,
    findall(Fact, limit(100, known_fact(Knowledge, Fact, true)), Facts),
    findall(Atom, ( between(1, 60, _),
                    (   session_target(Session, Atom), derived_atom(Module, Atom), fill_atom(Generator, Atom)
                    ;   random_member(Fact, Facts), mutated_atom(Generator, Fact, Atom)
                    ) ),
            Found),
    sort(Found, Atoms).

separating(Session, Theory, Atoms, Atom, Truth) :-
    get_dict(knowledge, Session, Knowledge),
    findall(Open-Answer, ( member(Open, Atoms), \+ known_answer(Knowledge, Open, _), theory_answer(Session, Open, Answer) ),
            Answers),
    simplest_first(Answers, Sorted),
    with_clauses(Session, Theory, ( member(Atom-Truth, Sorted),
                                    member(Truth-Opposite, [true-false, false-true]),
                                    theory_answer(Session, Atom, Opposite) )).
