/** The diagnostics channel on which the server tells the launcher that its port is open. */
export const STARTED_CHANNEL = 'anaquel:started';
