Record:
  description: What a system keeps to do its work, such as a log line, a ticket or a setting.
  attributes: id, created at, updated at, status

Log Entry:
  parents: Record
  description: Something that a system noted as it ran.
  aliases: log, error log, access log, request log, syslog, api request
  kinds: error, alert
  attributes: timestamp, level, message, service, host, status code, ip address, path
  values: INFO WARN ERROR GET POST

Audit Entry:
  parents: Record
  description: Who changed what, and when.
  aliases: audit log, audit trail, change log, changelog, revision
  kinds: history, status change, version
  attributes: changed at, changed by, action, table name, old value, new value
  values: insert update delete

User Activity:
  parents: Record
  description: A click, view or other act in an application.
  aliases: pageview, clickstream, activity, analytics event, event log, user event, event
  kinds: page view, click, impression, like, search, download
  attributes: user id, session id, event type, timestamp, page url, referrer, user agent, properties

Session:
  parents: Record
  description: A spell of being signed in.
  aliases: user session
  kinds: login, login attempt
  attributes: session id, user id, started at, expires at, ip address

Credential:
  parents: Record
  description: A key or token that grants access.
  aliases: access token, secret
  kinds: token, api key, password reset, password, invitation, otp
  attributes: user id, token, scope, expires at, revoked

Ticket:
  parents: Record
  description: A request for help, or a reported fault.
  aliases: support ticket, helpdesk
  kinds: issue, bug, complaint, service request, case
  attributes: ticket id, subject, priority, status, assignee, opened at, resolved at, case number,
    request type, issue type, open date, closed date, resolution, reported by, source, complaint
    type, department, sla
  values: open closed resolved high low

Task:
  parents: Record
  description: Something to be done.
  aliases: todo, to do, action item
  kinds: assignment
  attributes: title, assignee, due date, priority, completed, project id

Job Run:
  parents: Record
  description: One run of an automated process.
  aliases: job, batch job, queue, pipeline run, run
  kinds: build, deployment, sync, upload batch
  attributes: job name, started at, finished at, status, attempts, error, duration
  values: success failed running

Call:
  parents: Record
  description: A telephone call.
  aliases: call log, phone call, cdr
  attributes: caller, callee, start time, duration, outcome

Commit:
  parents: Record
  description: A change to source code.
  kinds: pull request
  attributes: sha, author, message, committed at, additions, deletions

Setting:
  parents: Record
  description: A configuration value.
  aliases: config, configuration, parameter, option
  kinds: preference, feature flag
  attributes: key, value, description, enabled

Migration:
  parents: Record
  description: A change applied to a database's schema.
  aliases: schema migration, schema version, alembic version, flyway schema history
  attributes: version, applied at, checksum

Rule:
  parents: Setting
  description: A condition, and what to do when it holds.
  aliases: business rule, policy
  kinds: trigger, filter, validation, alert rule
  attributes: name, condition, operator, threshold, action, priority, enabled

Workflow:
  parents: Setting
  description: The steps that work goes through.
  aliases: process, flow, automation, state machine
  kinds: pipeline, transition, workflow step
  attributes: name, step, from state, to state, sequence, approver

Form:
  parents: Setting
  description: A screen, field or layout that users have defined.
  aliases: custom field, field definition
  kinds: dashboard, widget, layout, menu, saved view
  attributes: label, field type, required, default value, position, options

Integration:
  parents: Setting
  description: A connection to another system.
  aliases: connector, connection
  kinds: webhook, endpoint, oauth application
  attributes: name, provider, url, client id, enabled, last sync

Request:
  parents: Record
  description: Something applied for or submitted, which awaits a decision.
  aliases: application, submission
  kinds: approval, referral, job application, leave request, appeal
  attributes: applicant id, submitted at, status, decision, decided at, reason, reviewer

Cache:
  parents: Record
  description: Working data that a system can make again.
  aliases: search index, buffer
  kinds: lock, sequence, counter
  attributes: key, value, hash, expires at, indexed at
