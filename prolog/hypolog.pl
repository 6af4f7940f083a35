:- module(hypolog,
          [ collapses/3,                % +General, +Specific, -Substitution
            collapses/4,                % +General, +Specific, -Substitution, :Options
            literals_collapse/2,        % +GeneralLiterals, +SpecificLiterals
            collapse_decides/2,         % +General, +Specific
            equivalent/2,               % +Clause1, +Clause2
            reduced/2,                  % +Clause, -Reduced
            lgg/3,                      % +Clause1, +Clause2, -General
            refinement/2,               % :Clause, -Refined
            refinement/3,               % :Clause, -Refined, +Options
            language_clause/3,          % :Target, -Clause, +Options
            covers/2,                   % :Program, +Example
            covered/3,                  % :Program, +Examples, -Covered
            coverage/2,                 % :Program, -Counts
            coverage/3,                 % :Program, -Counts, +Options
            show_proof/1,               % :Goal
            learn/0,
            learn/1,                    % -Program
            learn/2,                    % -Program, :Options
            session/0,
            session/1,                  % :Options
            session/2,                  % :Targets, +Options
            session/3,                  % :Targets, +Options, -Program
            infer_program/3,            % :Targets, +Options, -Program
            diagnose/1,                 % :Goal
            diagnose/2,                 % :Goal, +Options
            diagnosis/3,                % :Goal, -Report, +Options
            version_space/0,
            version_space/2,            % -Specific, -General
            version_space/3,            % -Specific, -General, :Options
            space_size/1,               % -Count
            classify/2,                 % :Case, -Answer
            add_evidence/1,             % :Evidence
            undo_evidence/0,
            next_question/2,            % -Case, -Given
            save_space/1,               % +File
            check_hypotheses/0,
            verdict/2,                  % ?Name, ?Verdict
            hypolog_help/0,
            hypolog_help/1              % +Name
          ]).

/** <module> Learning logical definitions from examples

The examples are the solutions of pos/1 and neg/1 in the module that calls the library.
Its other predicates are the background. `hypolog_help(Name).` explains a predicate.

  - Collapse: collapses/3,4, literals_collapse/2, collapse_decides/2
  - Generalisation: lgg/3, equivalent/2, reduced/2
  - Refinement: refinement/2,3, language_clause/3
  - Coverage: covers/2, covered/3, coverage/2,3, show_proof/1
  - Learning: learn/0,1,2
  - Sessions: session/0,1,2,3, infer_program/3
  - Debugging: diagnose/1,2, diagnosis/3
  - The version space: version_space/0,2,3, space_size/1, classify/2, add_evidence/1, undo_evidence/0
  - Only in `hypolog repl FILE.hyp`: next_question/2, save_space/1, check_hypotheses/0, verdict/2
*/

:- autoload(library(lists), [member/2]).

:- meta_predicate
    collapses(+, +, -, :),
    refinement(:, -), refinement(:, -, +), language_clause(:, -, +),
    covers(:, +), covered(:, +, -), coverage(:, -), coverage(:, -, +), show_proof(0),
    learn(:), learn(-, :),
    session(:), session(:, +), session(:, +, -), infer_program(:, +, -),
    diagnose(0), diagnose(0, +), diagnosis(0, -, +),
    version_space(:, -), version_space(-, -, :), space_size(:), classify(:, -), add_evidence(:).
:- module_transparent learn/0, session/0, version_space/0, undo_evidence/0.

:- dynamic part/2.                      % File, Module

%   A file of hypolog/ is loaded when it is first needed, so that loading the library is quick.
from(File, Goal) :-
    (   part(File, Module)
    ->  true
    ;   module_property(hypolog, file(Here)),
        absolute_file_name(hypolog/File, Path, [relative_to(Here), extensions([pl]), access(read)]),
        use_module(Path, []),
        module_property(Module, file(Path)),
        assertz(part(File, Module))
    ),
    call(Module:Goal).

%!  collapses(+General, +Specific, -Substitution) is semidet.
%!  collapses(+General, +Specific, -Substitution, :Options) is semidet.
%
%   General collapses into (theta-subsumes) Specific: Substitution, a list of
%   `Variable = Term`, makes each of its literals one of Specific. Neither is bound. With
%   the option steps(Count), `collapse_undecided` is thrown after about so many tries.
%
%       ?- collapses((p(X) :- q(X, Y)), (p(a) :- q(a, f(b)), r(b)), S).
%       S = [X=a, Y=f(b)].

collapses(General, Specific, Substitution) :-
    from(collapse, collapses(General, Specific, Substitution)).

collapses(General, Specific, Substitution, Options) :-
    from(collapse, collapses(General, Specific, Substitution, Options)).

%!  literals_collapse(+General:list, +Specific:list) is semidet.
%
%   Some substitution makes each term of General a term of Specific. Nothing is bound.
%
%       ?- literals_collapse([q(X, Y)], [r(a), q(a, a)]).
%       true.

literals_collapse(General, Specific) :-
    from(collapse, literals_collapse(General, Specific)).

%!  collapse_decides(+General, +Specific) is semidet.
%
%   General entails Specific only if it collapses into it: General is not recursive,
%   Specific is no tautology, and neither has a comparison.

collapse_decides(General, Specific) :-
    from(generalisation, collapse_decides(General, Specific)).

%!  equivalent(+Clause1, +Clause2) is semidet.
%
%   Each clause collapses into the other.

equivalent(Clause1, Clause2) :-
    from(generalisation, equivalent(Clause1, Clause2)).

%!  reduced(+Clause, -Reduced) is det.
%
%   Reduced is a smallest equivalent clause, made of literals of Clause.
%
%       ?- reduced((p(X) :- q(X, Y), q(X, Z), r(Z)), R).
%       R = (p(X):-q(X, Z), r(Z)).

reduced(Clause, Reduced) :-
    from(generalisation, reduced(Clause, Reduced)).

%!  lgg(+Clause1, +Clause2, -General) is det.
%
%   General is Plotkin's least general generalisation of the two clauses, reduced.
%
%       ?- lgg((p(a) :- q(a, b)), (p(c) :- q(c, b), r(c)), G).
%       G = (p(_A):-q(_A, b)).

lgg(Clause1, Clause2, General) :-
    from(generalisation, lgg(Clause1, Clause2, General)).

%!  refinement(:Clause, -Refined) is nondet.
%!  refinement(:Clause, -Refined, +Options) is nondet.
%
%   Refined is Clause with one more literal, which shares a variable with it. Options:
%
%     - body(Relations): the Name/Arity that a literal may have. By default, the loaded
%       task's, and the caller's own predicates that have no side effects.
%     - terms(Constructors): also make two variables one, or bind one to a term with
%       one of these Name/Arity, or to one of these constants.
%
%       ?- findall(R, refinement(p(_), R, [body([q/1]), terms([0, s/1])]), Rs).
%       Rs = [(p(_A):-q(_A)), p(0), p(s(_))].

refinement(Clause, Refined) :-
    refinement(Clause, Refined, []).

refinement(Module:Clause, Refined, Options) :-
    from(library_refinement, refinement(Module, Clause, Refined, Options)).

%!  language_clause(:Target, -Clause, +Options) is nondet.
%
%   Clause is one for Target, a Name/Arity. The refinement operator meets each once, up
%   to renaming and reordering. If there are examples, variables keep to the types that
%   the data show. Options are body(Relations), max_body(3) and max_variables(4).
%
%       ?- aggregate_all(count, language_clause(p/1, _, [body([q/2]), max_body(1)]), N).
%       N = 3.

language_clause(Module:Target, Clause, Options) :-
    from(library_refinement, language_clause(Module, Target, Clause, Options)).

%!  covers(:Program, +Example) is semidet.
%!  covered(:Program, +Examples, -Covered) is det.
%
%   Program proves Example with the background; Covered are those of Examples that it
%   proves. Program is a clause, a list of clauses or the name of a hypothesis, and hides
%   any other definition of the target. A proof that throws or does not end counts as
%   none, with a warning. A hypothesis of a .hyp file covers what the evidence makes it
%   certain of.
%
%       ?- covered([even(0), (even(s(s(N))) :- even(N))], [even(s(0)), even(s(s(0)))], C).
%       C = [even(s(s(0)))].

covers(Program, Example) :-
    covered(Program, [Example], [_]).

covered(Module:Program, Examples, Covered) :-
    from(library_coverage, covered(Module, Program, Examples, Found)),
    Covered = Found.

%!  coverage(:Program, -Counts) is det.
%!  coverage(:Program, -Counts, +Options) is det.
%
%   Counts is [tp(N), fn(N), tn(N), fp(N)] for Program on the examples. The options
%   positives(List) and negatives(List) stand in for pos/1 and neg/1.
%
%       ?- coverage((small(X) :- X < 3), C, [positives([small(1), small(3)])]).
%       C = [tp(1), fn(1), tn(0), fp(0)].

coverage(Program, Counts) :-
    coverage(Program, Counts, []).

coverage(Module:Program, Counts, Options) :-
    from(library_coverage, coverage(Module, Program, Counts, Options)).

%!  show_proof(:Goal) is nondet.
%
%   Solve Goal, and print the proof of each answer as an indented tree.

show_proof(Goal) :-
    from(library_coverage, show_proof(Goal)).

%!  learn is det.
%!  learn(-Program) is det.
%!  learn(-Program, :Options) is det.
%
%   Program is a list of clauses that fits the examples, or else the best one found, with
%   a warning. learn/0 prints it. In `hypolog repl` this is the learner of `hypolog learn`.
%   In plain SWI-Prolog rules are picked greedily and are not recursive, so a smaller
%   program may exist. Options:
%
%     - positives(List), negatives(List), target(Name/Arity): which examples count
%     - body(Relations), max_body(Count), max_variables(Count): which rules may be learned
%     - in `hypolog repl`: optimal(true), timeout(Seconds), max_clauses(Count),
%       recursion(true), invention(true)
%     - in plain SWI-Prolog: max_work(1 000 000), in the search's own units

learn :-
    context_module(Module),
    from(library_learning, show_learned(Module)).

learn(Module:Program) :-
    learn(Program, Module:[]).

learn(Program, Module:Options) :-
    from(library_learning, learn(Module, Found, Options)),
    Program = Found.

%!  session is det.
%!  session(:Options) is det.
%!  session(:Targets, +Options) is det.
%!  session(:Targets, +Options, -Program) is det.
%!  infer_program(:Targets, +Options, -Program) is det.
%
%   Shapiro's model inference for Targets, a Name/Arity or a list of them. session/0,1 take
%   the targets, the first facts and the body relations from the examples and the background.
%   A session is a dialogue on the terminal, and infer_program/3 prints nothing. Options:
%
%     - oracle(File) or oracle(module(Module)): a correct program answers, and not you
%     - facts(List): the first facts, each an atom or not(Atom)
%     - body(Relations): the background that a clause may call
%     - program(Clauses): the theory to start from

session :-
    context_module(Module),
    session(Module:[]).

session(Module:Options) :-
    from(library_learning, task_session(Module, Options)).

session(Targets, Options) :-
    from(session, session(Targets, Options)).

session(Targets, Options, Program) :-
    from(session, session(Targets, Options, Program)).

infer_program(Targets, Options, Program) :-
    from(session, infer_program(Targets, Options, Program)).

%!  diagnose(:Goal) is det.
%!  diagnose(:Goal, +Options) is det.
%!  diagnosis(:Goal, -Report, +Options) is det.
%
%   Find why Goal gives a wrong answer, misses one or does not end, and offer a repair, as
%   `hypolog debug` does. diagnose/1,2 print the finding. Report is a dict of its `lines`,
%   the `questions` asked and the `kind`: wrong, missing, loop or none. A fault has also its
%   `predicate`, its `goal` and its `place`, which is at(File, Line, Text) or `nowhere`. Options:
%
%     - oracle(File) or oracle(module(Module)): a correct program answers, and not you
%     - repair(false), max_inferences(Count), max_answers(Count)

diagnose(Goal) :-
    diagnose(Goal, []).

diagnose(Goal, Options) :-
    from(library_debugging, diagnose(Goal, Options)).

diagnosis(Goal, Report, Options) :-
    from(library_debugging, diagnosis(Goal, Report, Options)).

%!  version_space is det.
%!  version_space(-Specific, -General) is det.
%!  version_space(-Specific, -General, :Options) is det.
%
%   Specific and General are the boundaries S and G of the current version space, and
%   version_space/0 prints them. In `hypolog repl` that is the space, or the hypotheses, of
%   the loaded file. A definition that is not a clause is `Head <-> Formula`, with
%   forall(Variables, F) and exists(Variables, F). The option limit(10 000) cuts each list.
%
%   Otherwise, or with any other option, the members are the single clauses that fit the
%   examples. The options are those of learn/2, with max_body(3) and max_variables(4).

version_space :-
    context_module(Module),
    from(library_space, show_space(Module)).

version_space(Module:Specific, General) :-
    version_space(Specific, General, Module:[]).

version_space(Specific, General, Module:Options) :-
    from(library_space, version_space(Module, Lowest, Highest, Options)),
    Specific-General = Lowest-Highest.

%!  space_size(-Count) is det.
%
%   The current version space has Count members. An estimate is about(Count).

space_size(Module:Count) :-
    from(library_space, space_size(Module, Count)).

%!  classify(:Case, -Answer) is det.
%
%   Answer is `yes` or `no` if all members of the current version space agree on Case, an
%   atom of the target, and otherwise `undetermined`.

classify(Module:Case, Answer) :-
    from(library_space, classify(Module, Case, Answer)).

%!  add_evidence(:Evidence) is det.
%!  undo_evidence is det.
%
%   Add an example or a fact, or take back the last one added. Evidence is a ground atom,
%   not(Atom), or pos(Atom) for the first example of a target. With a .hyp file loaded it may
%   also be a string of .hyp statements, which count as one step.

add_evidence(Module:Evidence) :-
    from(library_space, add_evidence(Module, Evidence)).

undo_evidence :-
    context_module(Module),
    from(library_space, undo_evidence(Module)).

%!  next_question(-Case, -Given) is semidet.
%
%   Case is the one whose answer comes nearest to halving the loaded file's version space.
%   If it is an imagined one, Given is a string of the facts that describe it, and otherwise "".

next_question(Case, Given) :-
    from(toplevel_link, parent_call(question, [Text, Given])),
    term_string(Case, Text).

%!  save_space(+File) is det.
%
%   Save the loaded file's version space with its evidence, as `hypolog space --save` does.

save_space(File) :-
    absolute_file_name(File, Path),
    atom_string(Path, Text),
    from(toplevel_link, parent_call(save(Text), _)).

%!  check_hypotheses is det.
%!  verdict(?Name, ?Verdict) is nondet.
%
%   Test the hypotheses of the loaded file against the evidence. check_hypotheses/0 prints
%   what `hypolog check` does. Verdict is `refuted`, `unrefuted` or, after Ctrl-C, `undecided`.

check_hypotheses :-
    from(toplevel_link, parent_call(check, Text)),
    writeln(Text).

verdict(Name, Verdict) :-
    from(toplevel_link, parent_call(verdicts, Verdicts)),
    (   nonvar(Name)
    ->  memberchk(Name-Verdict, Verdicts)
    ;   member(Name-Verdict, Verdicts)
    ).

%!  hypolog_help is det.
%!  hypolog_help(+Name) is det.
%
%   List the library, or explain the predicates called Name.

hypolog_help :-
    from(library_help, show_contents).

hypolog_help(Name) :-
    from(library_help, show_help(Name)).
