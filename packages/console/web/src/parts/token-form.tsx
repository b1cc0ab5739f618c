import { type FormEvent, type ReactNode, useState } from 'react';
import { ask, refreshNow } from '../api.ts';

export function TokenForm(): ReactNode {
  const [token, setToken] = useState('');
  const [wasRefused, setWasRefused] = useState(false);
  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    sessionStorage.setItem('token', token.trim());
    const { failure } = await ask('overview');
    if (failure) sessionStorage.removeItem('token');
    setWasRefused(failure !== undefined);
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
      {wasRefused && (
        <p className="banner bad" role="alert">
          The console did not accept that token.
        </p>
      )}
      <button className="primary">Open the console</button>
    </form>
  );
}
