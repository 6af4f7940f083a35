:- module(hypolog_session,
          [ session/2,                  % :Targets, :Options
            session/3,                  % :Targets, :Options, -Clauses
            infer_program/3             % :Targets, :Options, -Clauses
          ]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(answer_text).
:- use_module(inference).
:- use_module(oracle).
:- use_module(session_commands).
:- use_module(session_text).
:- use_module(theory).

/** <module> Shapiro's model inference, from Prolog's toplevel

Targets is a Name/Arity or a list of them. A relation may also be given with its
modes, as app(in, in, out). The caller's module is the background, and is not changed.
The options are

  - oracle(Oracle): the name of a Prolog file; module(Module); or closure(Goal), where
    call(Goal, Question, Answer) answers as oracle.pl describes
  - body(Relations): those of the background that clauses may call
  - facts(Facts): atoms that are true, and not(Atom) for those that are false
  - program(Clauses): the theory to start from
  - max_body(10), max_variables(6), max_work(Inferences), tests(2000)
  - operator(shapiro), count_visits(true)
*/

:- meta_predicate
    session(:, +),
    session(:, +, -),
    infer_program(:, +, -).

%!  infer_program(:Targets, +Options, -Clauses) is det.
%
%   Clauses agree with the facts and with the oracle's tests, as far as clauses were
%   found. Nothing is printed. Without an oracle no question gets an answer.
%
%       ?- infer_program(append/3, [oracle(module(lists))], Clauses).
%       Clauses = [append([], A, A), (append([B|C], D, [B|E]) :- append(C, D, E))].

infer_program(Targets, Options, Clauses) :-
    start(Targets, Options, closure(hypolog_session:no_idea), none, Session),
    settle(Session, _),
    theory_clauses(Session, Clauses).

:- public no_idea/2, show_entry/1.

no_idea(_, unknown).

%!  session(:Targets, +Options) is det.
%!  session(:Targets, +Options, -Clauses) is det.
%
%   Hold a dialogue on the terminal until `quit` or the end of the input. With an
%   oracle it runs unattended. session/2 prints the theory.
%
%       ?- session(app/3, [facts([app([], [a], [a])])]).

session(Targets, Options) :-
    session(Targets, Options, Clauses),
    forall(member(Clause, Clauses), ( program_clause_text(Clause, Text), show([Text]) )).

session(Targets, Options, Clauses) :-
    start(Targets, Options, deferred, hypolog_session:show_entry, Session),
    (   option(oracle(_), Options)
    ->  settle_aloud(Session, _)
    ;   show(["State facts as ATOM. or not ATOM. Type help for the commands."]),
        settle_aloud(Session, Question),
        converse(Session, Question)
    ),
    theory_clauses(Session, Clauses).

start(Module:Targets, Options, Default, Listener, Session) :-
    declarations(Targets, Declarations),
    option(body(Relations), Options, []),
    declarations(Relations, Body),
    ( option(oracle(Named), Options) -> named_oracle(Named, Module, Oracle) ; Oracle = Default ),
    include(is_setting, Options, Settings),
    new_session(Module, Declarations, Body, [oracle(Oracle), listener(Listener)|Settings], Session),
    option(facts(Facts), Options, []),
    must_be(list(ground), Facts),
    forall(member(Fact, Facts), add_fact(Session, Fact)),
    option(program(Clauses), Options, []),
    forall(member(Clause, Clauses), add_clause(Session, Clause)).

is_setting(Option) :-
    memberchk(Option, [max_body(_), max_variables(_), max_work(_), tests(_), operator(_), count_visits(_)]).

declarations(Relations, Declarations) :-
    ( is_list(Relations) -> List = Relations ; List = [Relations] ),
    maplist(declaration, List, Declarations).

declaration(Relation, signature(Name, Arity, any, Modes)) :-
    must_be(ground, Relation),
    (   Relation = Name/Arity
    ->  must_be(atom, Name),
        must_be(nonneg, Arity),
        Modes = any
    ;   must_be(compound, Relation),
        Relation =.. [Name|Modes],
        must_be(list(oneof([in, out])), Modes),
        length(Modes, Arity)
    ).

named_oracle(module(Module), _, program(Module)) :-
    !.
named_oracle(closure(Goal), Module, closure(Module:Goal)) :-
    !.
named_oracle(File, Module, Oracle) :-
    file_source(File, Source),
    program_oracle(Source, Module, Oracle).

add_fact(Session, Fact) :-
    ( ( Fact = not(Atom) ; Fact = (\+ Atom) ) -> Truth = false ; Atom-Truth = Fact-true ),
    must_be_target(Session, Atom),
    add_example(Session, Atom, Truth).

add_clause(Session, Clause) :-
    must_be(callable, Clause),
    ( Clause = (Head :- _) -> true ; Head = Clause ),
    must_be_target(Session, Head),
    record(Session, added(Clause, given)).

must_be_target(Session, Atom) :-
    ( nonvar(Atom), session_target(Session, Atom) -> true ; domain_error(target, Atom) ).

show_entry(Entry) :-
    ( entry_text(Entry, Text) -> show([Text]) ; true ).

show(Lines) :-
    forall(member(Line, Lines), format('~s~n', [Line])).

settle_aloud(Session, Question) :-
    settle(Session, Question),
    (   Question = question(Goal, _)
    ->  question_wording(Goal, Line, _),
        show([Line])
    ;   shortfall_lines(Session, Lines),
        show(Lines)
    ).

converse(Session, Question) :-
    ( Question = question(Goal, _) -> question_wording(Goal, _, Prompt) ; Prompt = 'fact> ' ),
    (   terminal_line(Prompt, Line),
        catch(obey_line(Session, Question, Line, Reply), input_error(_, Cause, Fix), Reply = shown-[Cause, Fix]),
        Reply = Effect-Lines
    ->  show(Lines),
        ( Effect == changed -> settle_aloud(Session, Next) ; Next = Question ),
        converse(Session, Next)
    ;   true
    ).
