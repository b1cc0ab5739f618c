import { type FormEvent, type ReactNode, useState } from 'react';
import { ask, refreshNow } from '../api.ts';

const REFUSED = 'The console did not accept that token.';

export function TokenForm(): ReactNode {
  const [token, setToken] = useState('');
  const [problem, setProblem] = useState<string>();
  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    // A browser sends no such header, which would look like a console that is down.
    if (/[^ -\u00ff]/.test(token.trim())) return setProblem(REFUSED);
    sessionStorage.setItem('token', token.trim());
    const { failure } = await ask('overview');
    // Any other failure, such as an outage, says nothing against the token.
    if (failure?.status === 401) sessionStorage.removeItem('token');
    setProblem(failure?.status === 401 ? REFUSED : failure?.message);
    refreshNow();
  }
  return (
    <form className="card sign-in" onSubmit={(event) => void submit(event)}>
      <h1>Quadrille</h1>
      <p className="muted">
        Enter the <code>API_TOKEN</code> or <code>READ_ONLY_TOKEN</code> that this console was started with.
        It is kept until you close the tab.
      </p>
      <label>
        Token
        <input
          type="password"
          required
          autoFocus
          value={token}
          onChange={(event) => setToken(event.target.value)}
        />
      </label>
      {problem && (
        <p className="banner bad" role="alert">
          {problem}
        </p>
      )}
      <button className="primary">Open the console</button>
    </form>
  );
}
